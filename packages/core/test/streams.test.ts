import { expect, test } from "vitest";
import { Runtime } from "../src/index.js";
import {
  agent,
  collect,
  failing,
  llm,
  looper,
  rejectOnAbort,
  request,
  spy,
  Task,
  texts,
  tick,
  turn,
  withTasks,
  writeNote,
} from "./helpers.js";

const streamOf = (agents, settings = {}, context = withTasks(1)) =>
  new Runtime({ context, agents, ...settings }).stream();

test("a stream yields statuses, model text and commits in order, ends with the result, and carries no prompt", async () => {
  const events = await collect(
    streamOf(
      [
        agent("w", [Task], async (call) => {
          call.announce("thinking", { step: 1 });
          await call.llm.complete(request);
          writeNote(call);
        }),
      ],
      { llm },
    ),
  );
  expect(events.filter(({ type }) => ["status", "text", "commit"].includes(type))).toMatchObject([
    { type: "status", agent: "w", message: "thinking", data: { step: 1 } },
    { type: "text", agent: "w", runId: expect.any(String), attempt: 1, delta: "hel" },
    { type: "text", delta: "lo" },
    { type: "commit", commit: { author: "w" } },
  ]);
  expect(events.at(-1)).toMatchObject({ type: "turn_end", result: { outcome: "completed", runs: 1 } });
  expect(JSON.stringify(events)).not.toContain("secret prompt");
});

test("a retry's text carries its attempt", async () => {
  const fail = failing();
  const events = await collect(
    streamOf([agent("w", [Task], (call) => call.llm.complete(request).then(fail), { retry: { attempts: 2 } })], {
      llm,
    }),
  );
  expect(events.filter(({ type }) => type === "text").map(({ attempt }) => attempt)).toEqual([1, 1, 2, 2]);
});

test("an agent's error is thrown from the loop, after the events before it", async () => {
  const seen: string[] = [];
  const read = async () => {
    for await (const { type } of streamOf([
      agent("w", [Task], ({ announce }) => announce("about to fail") ?? failing()()),
    ]))
      seen.push(type);
  };
  await expect(read).rejects.toThrow("boom");
  expect([seen.includes("status"), seen.includes("turn_end")]).toEqual([true, false]);
});

test("leaving the loop aborts the turn, frees the context and keeps the work", async () => {
  const context = withTasks(1);
  for await (const { type } of streamOf(
    [agent("w", [Task], (call) => call.announce("started") ?? rejectOnAbort(call))],
    {},
    context,
  ))
    if (type === "status") break;
  await turn(context, [agent("w", [Task], writeNote)]);
  expect(texts(context)).toEqual(["t1"]);
});

// What a web response does when its client goes away.
test("cancelling a stream while it waits for the next event aborts the turn", async () => {
  let signal: AbortSignal;
  const events = streamOf([
    agent("w", [Task], (call) => {
      signal = call.signal;
      return rejectOnAbort(call);
    }),
  ]);
  const reading = collect(events);
  while (!signal) await tick();
  await tick();
  const cancelled = events.return();
  await tick();
  expect(signal.aborted).toBe(true);
  await Promise.all([reading, cancelled]);
});

test("a stream that is never read starts nothing", async () => {
  const context = withTasks(1);
  streamOf([looper], {}, context);
  expect((await turn(context, [agent("w", [Task])])).runs).toBe(1);
});

test("a slow reader holds back the next generation", async () => {
  const context = withTasks(1);
  const lead: number[] = [];
  for await (const event of streamOf([looper], { budget: { maxRuns: 5 } }, context)) {
    await tick();
    if (event.type === "commit") lead.push(context.version - event.commit.version);
  }
  expect(lead).toEqual([0, 0, 0, 0, 0]);
});

test("a reader that has stalled does not keep an aborted turn from ending", async () => {
  const context = withTasks(1);
  const controller = new AbortController();
  await new Runtime({ context, agents: [looper] }).stream({ signal: controller.signal }).next();
  await tick();
  controller.abort();
  await tick();
  expect((await turn(context, [])).outcome).toBe("completed");
});

test("what a reader writes on seeing a commit is handled in the same turn", async () => {
  const context = withTasks(1);
  const { ran, logged } = spy();
  for await (const { type } of streamOf([logged("w", [Task], writeNote)], {}, context))
    if (type === "commit") context.create(Task, { n: 2 }, { id: "t2" });
  expect(ran).toEqual(["w:t1", "w:t2"]);
});

test("a flood within one generation stays bounded, counts the statuses left out and loses no text", async () => {
  const count = 50_000;
  const chatty = {
    async complete(_, { onText }) {
      for (let n = 0; n < count; n++) onText("x");
      return { text: "x".repeat(count) };
    },
  };
  const events = await collect(
    streamOf(
      [
        agent("w", [Task], async (call) => {
          for (let n = 0; n < count; n++) call.announce("busy");
          await call.llm.complete(request);
        }),
      ],
      { llm: chatty },
    ),
  );
  const total = (measure) => events.reduce((sum, event) => sum + measure(event), 0);
  expect(events.length).toBeLessThan(count / 2);
  expect(total((event) => event.skipped ?? Number(event.type === "status"))).toBe(count);
  expect(total((event) => event.delta?.length ?? 0)).toBe(count);
});
