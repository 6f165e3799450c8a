import { expect, test } from "vitest";
import { Runtime, type Scheduler } from "../src/index.js";
import {
  agent,
  collect,
  failing,
  failure,
  llm,
  rejectOnAbort,
  request,
  spy,
  Task,
  texts,
  turn,
  withTasks,
  writeNote,
} from "./helpers.js";

const writer = agent("w", [Task], writeNote);
const reversed: Scheduler = async (_, work) => work.reverse();

test("a scheduler gets the work in priority order, with capabilities, and is not asked about none", async () => {
  const offers = [];
  const scheduler: Scheduler = (view, work) => {
    offers.push([view.count(Task), ...work.map(({ agent, event }) => `${agent.capabilities}:${event.artifactId}`)]);
    return work;
  };
  await turn(
    withTasks(2),
    [
      agent("x", [Task], writeNote, { priority: 1, capabilities: ["slow"] }),
      agent("y", [Task], writeNote, { capabilities: ["quick"] }),
    ],
    { scheduler },
  );
  expect(offers).toEqual([[2, "quick:t1", "quick:t2", "slow:t1", "slow:t2"]]);
});

test("the scheduler's order is the commit order, and comes before the budget's cut", async () => {
  const context = withTasks(3);
  const result = await turn(context, [writer], { scheduler: reversed, budget: { maxRuns: 2 } });
  expect([texts(context), result.dropped]).toMatchObject([["t3", "t2"], [{ event: { artifactId: "t1" } }]]);
});

test("work left out is dropped for good, and its reason reaches the result and the stream", async () => {
  const context = withTasks(2);
  const scheduler: Scheduler = (_, [first, second], { explain }) => {
    explain(second, { reason: "refuted", rule: "notRefuted" });
    return [{ ...first }];
  };
  const events = await collect(
    new Runtime({ context, agents: [writer], scheduler, budget: { overflow: "defer" } }).stream(),
  );
  expect(events.find(({ action }) => action === "drop")).toMatchObject({
    type: "decision",
    reason: "refuted",
    rule: "notRefuted",
  });
  expect(events.at(-1)).toMatchObject({
    result: { outcome: "completed", dropped: [{ agent: "w", event: { artifactId: "t2" }, reason: "refuted" }] },
  });
  expect([texts(context), context.pending()]).toEqual([["t1"], []]);
});

test("deferred work is offered again on fresh state, ahead of newer work", async () => {
  const offers: string[] = [];
  const scheduler: Scheduler = (view, [first, ...rest], { defer }) => {
    offers.push(`${view.version}: ${[first, ...rest].map(({ event }) => event.artifactId)}`);
    for (const candidate of rest) defer(candidate);
    return [first];
  };
  const result = await turn(
    withTasks(2),
    [agent("w", [Task], ({ effects }) => effects.create(Task, { n: 3 }, { id: "t3" }))],
    { scheduler },
  );
  expect([offers.slice(0, 2), result.runs, result.dropped]).toEqual([["2: t1,t2", "3: t2,t3"], 3, []]);
});

test("a scheduler that defers everything ends the turn and keeps the work", async () => {
  const context = withTasks(2);
  const scheduler: Scheduler = (_, work, { defer }) => work.flatMap((candidate) => defer(candidate) ?? []);
  expect((await turn(context, [writer], { scheduler })).runs).toBe(0);
  expect((await turn(context, [writer])).runs).toBe(2);
});

test("idle work runs once the scheduler has dropped all other work", async () => {
  const { ran, logged } = spy();
  await turn(withTasks(1), [logged("busy", [Task]), logged("idle", [Task], undefined, { whenIdle: true })], {
    scheduler: (_, work) => work.filter(({ agent }) => agent.whenIdle),
  });
  expect(ran).toEqual(["idle:t1"]);
});

test.each<[string, Scheduler, unknown]>([
  ["throws", failing(), expect.objectContaining({ message: "boom" })],
  ["returns nothing", () => undefined, failure("invalid_schedule")],
  ["repeats work", (_, work) => [...work, ...work], failure("invalid_schedule")],
  [
    "invents work",
    (_, [first]) => [{ ...first, agent: agent("stranger", [Task]) }],
    failure("invalid_schedule", "stranger"),
  ],
])("a scheduler that %s fails the turn, even under isolation, and no work is lost", async (_, scheduler, error) => {
  const context = withTasks(2);
  await expect(turn(context, [writer], { scheduler, isolateErrors: true })).rejects.toEqual(error);
  await turn(context, [writer]);
  expect(texts(context)).toEqual(["t1", "t2"]);
});

test("a scheduler's model calls count in the turn's usage", async () => {
  const scheduler: Scheduler = async (_, work, turn) => (await turn.llm.complete(request)) && work;
  expect((await turn(withTasks(1), [writer], { scheduler, llm })).usage).toEqual({ inputTokens: 7, outputTokens: 3 });
});

test("an abort reaches a waiting scheduler, and the work is kept", async () => {
  const context = withTasks(1);
  const controller = new AbortController();
  const scheduler: Scheduler = (_, __, turn) => controller.abort() ?? rejectOnAbort(turn);
  expect(await new Runtime({ context, agents: [writer], scheduler }).run({ signal: controller.signal })).toMatchObject({
    outcome: "aborted",
    runs: 0,
  });
  expect((await turn(context, [writer])).runs).toBe(1);
});

test("a failed generation resumes in the order that the scheduler gave it", async () => {
  const context = withTasks(3);
  const fail = failing();
  const agents = [agent("w", [Task], (call) => writeNote(call) && fail())];
  await expect(turn(context, agents, { scheduler: reversed })).rejects.toThrow("boom");
  await turn(context, agents, { scheduler: reversed });
  expect(texts(context)).toEqual(["t3", "t2", "t1"]);
});

test("an outside write made while the scheduler thinks is handled afterwards", async () => {
  const context = withTasks(1);
  const scheduler: Scheduler = async (_, work) => context.create(Task, { n: 2 }, { id: "t2" }) && work;
  await turn(context, [writer], { scheduler });
  expect(texts(context)).toEqual(["t1", "t2"]);
});
