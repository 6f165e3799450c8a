import { expect, test } from "vitest";
import { answered, defineAgent, type Question } from "../../src/index.js";
import { agent, failure, ids, Note, spy, Task, texts, turn, withTasks, writeNote } from "../helpers.js";

async function asked(question: Partial<Question> = {}) {
  const context = withTasks(1);
  const asker = agent(
    "asker",
    [Task],
    (call) => call.effects.ask({ question: "Go?", kind: "approval", id: "q", ...question }) && writeNote(call),
  );
  expect(await turn(context, [asker])).toMatchObject({ outcome: "completed", runs: 1 });
  return { context, asker };
}

test("asking ends nothing, and an answer wakes only those who consume its kind", async () => {
  const { context, asker } = await asked();
  expect([texts(context), ids(context.pendingQuestions())]).toEqual([["t1"], ["q"]]);
  const { ran, logged } = spy();
  context.answer("q", "yes");
  const result = await turn(context, [
    asker,
    logged("mine", [answered("approval")]),
    logged("other", [answered("other")]),
    logged("any", [answered()]),
  ]);
  expect([ran, result.runs, context.pendingQuestions()]).toEqual([["mine:q", "any:q"], 2, []]);
});

test("an answer wakes its consumer once, whatever else happens to the question", async () => {
  const { context } = await asked();
  context.update("q", { notes: "before" });
  context.answer("q", "yes");
  context.update("q", { notes: "after" });
  expect(() => context.update("q", { answered: false })).toThrow(failure("already_answered"));
  expect((await turn(context, [agent("w", [answered()])])).runs).toBe(1);
});

test.each([false, null, 0, "", { deep: [new Date(1), 2n] }])("%o is an answer", async (answer) => {
  const { context } = await asked();
  expect(context.answer("q", answer).data).toMatchObject({ answered: true, answer });
});

test("options restrict the answer, and a second answer is refused", async () => {
  const { context } = await asked({ options: ["no", { plan: 1 }] });
  expect(() => context.answer("q", "maybe")).toThrow(failure("invalid_data"));
  context.answer("q", { plan: 1 });
  expect(() => context.answer("q", "no")).toThrow(failure("already_answered", '"q"'));
  expect(() => context.answer("t1", "no")).toThrow(/t1/);
  expect(() => context.answer("ghost", "no")).toThrow(failure("unknown_artifact"));
});

test("asking again under an existing id does nothing, even after the answer", async () => {
  const { context, asker } = await asked();
  context.answer("q", "yes");
  context.create(Task, { n: 2 });
  await turn(context, [asker]);
  expect(context.get("q")).toMatchObject({ version: 2, data: { answer: "yes" } });
});

test("an agent must declare that it asks", async () => {
  const silent = defineAgent({
    name: "silent",
    consumes: [Task],
    produces: [Note],
    run: ({ effects }) => effects.ask({ question: "?" }),
  });
  await expect(turn(withTasks(1), [silent])).rejects.toEqual(failure("undeclared_type", "PendingQuestion"));
});

test.each([
  ["maxRuns", { budget: { maxRuns: 1 } }],
  ["a scheduler", { scheduler: (_, work) => work.slice(0, 1) }],
])("work woken by an answer is never dropped by %s", async (_, settings) => {
  const { context } = await asked();
  context.create(Task, { n: 2 });
  context.answer("q", "yes");
  const { ran, logged } = spy();
  const agents = [agent("first", [Task]), logged("resume", [answered()], undefined, { priority: 1 })];
  expect((await turn(context, agents, settings)).dropped).toEqual([]);
  await turn(context, agents);
  expect(ran).toEqual(["resume:q"]);
});
