import { afterEach, expect, test, vi } from "vitest";
import { Runtime } from "../../src/index.js";
import {
  aborted,
  agent,
  authors,
  failure,
  gate,
  llm,
  looper,
  Note,
  never,
  recorder,
  rejectOnAbort,
  request,
  spy,
  Task,
  texts,
  tick,
  turn,
  withTasks,
  writeNote,
} from "../helpers.js";

afterEach(() => void vi.useRealTimers());

test("work that needs exactly its limits completes", async () => {
  const agents = [
    agent("w", [Task], async (call) => writeNote(call) && call.llm.complete(request)),
    agent("next", [Note], ({ effects, trigger }) => effects.delete(trigger)),
  ];
  expect(await turn(withTasks(2), agents, { llm, budget: { maxRuns: 4, maxIterations: 2 } })).toMatchObject({
    outcome: "completed",
    runs: 4,
    generations: 2,
  });
  expect((await turn(withTasks(2), agents.slice(0, 1), { llm, budget: { maxTokens: 20 } })).outcome).toBe("completed");
});

test("a cycle runs until the default of 100 generations, and the next turn carries on", async () => {
  const context = withTasks(1);
  expect(await turn(context, [looper])).toMatchObject({
    outcome: "iterations_exhausted",
    runs: 100,
    generations: 100,
    dropped: [],
  });
  await turn(context, [looper]);
  expect(context.get("t1")?.data).toEqual({ n: 201 });
});

test("the budget is reset for each turn, and events not yet drained stay queued", async () => {
  const context = withTasks(1);
  const runtime = new Runtime({ context, agents: [looper], budget: { maxRuns: 3 } });
  for (let round = 0; round < 2; round++)
    expect(await runtime.run()).toMatchObject({ outcome: "budget_runs_exceeded", runs: 3, dropped: [] });
  expect(context.get("t1")?.data).toEqual({ n: 7 });
});

test("a budget's maxIterations wins over the turn's, and a turn's budget over the runtime's", async () => {
  const runs = async (budget, options) =>
    (await new Runtime({ context: withTasks(1), agents: [looper], budget }).run(options)).runs;
  expect(await runs({}, { maxIterations: 2 })).toBe(2);
  expect(await runs({ maxIterations: 5 }, { maxIterations: 2 })).toBe(5);
  expect(await runs({ maxRuns: 5 }, { budget: { maxRuns: 7 } })).toBe(7);
  expect(await runs({ maxRuns: 5 }, { budget: { maxRuns: undefined, maxIterations: 9 } })).toBe(5);
});

test("runOnce runs one generation", async () => {
  const runtime = new Runtime({ context: withTasks(2), agents: [looper], budget: { maxIterations: 9 } });
  expect(await runtime.runOnce()).toMatchObject({ runs: 2, generations: 1 });
});

test("runs that write nothing or fail count against the budget", async () => {
  const agents = [agent("idle", [Task]), agent("bad", [Task], () => Promise.reject(new Error("boom")))];
  expect(await turn(withTasks(2), agents, { isolateErrors: true, budget: { maxRuns: 3 } })).toMatchObject({
    outcome: "budget_runs_exceeded",
    runs: 3,
    errors: 1,
  });
});

test("work that maxRuns cuts is listed, traced and never queued again", async () => {
  const context = withTasks(3);
  const { ran, logged } = spy();
  const { tracer, ofType } = recorder();
  const agents = [logged("w", [Task])];
  const result = await turn(context, agents, { tracer, budget: { maxRuns: 2 } });
  expect(result).toMatchObject({
    outcome: "budget_runs_exceeded",
    dropped: [{ agent: "w", event: { artifactId: "t3" }, reason: expect.stringContaining("maxRuns") }],
  });
  expect(ofType("decision").filter(({ action }) => action === "drop")).toMatchObject([{ event: { artifactId: "t3" } }]);
  await turn(context, agents);
  expect(ran).toEqual(["w:t1", "w:t2"]);
});

test("deferred work stays pending, ahead of newer work", async () => {
  const context = withTasks(3);
  const { ran, logged } = spy();
  const agents = [logged("w", [Task])];
  expect(await turn(context, agents, { budget: { maxRuns: 1, overflow: "defer" } })).toMatchObject({
    outcome: "budget_runs_exceeded",
    dropped: [],
  });
  context.create(Task, { n: 4 }, { id: "t4" });
  await turn(context, agents);
  expect(ran).toEqual(["w:t1", "w:t2", "w:t3", "w:t4"]);
});

test.each([
  ["maxRuns", "budget_runs_exceeded"],
  ["maxIterations", "iterations_exhausted"],
  ["maxSeconds", "budget_time_exceeded"],
  ["maxTokens", "budget_tokens_exceeded"],
])("%s of zero runs nothing and loses nothing", async (limit, outcome) => {
  const context = withTasks(1);
  expect(await turn(context, [agent("w", [Task])], { budget: { [limit]: 0 } })).toMatchObject({ outcome, runs: 0 });
  expect((await turn(context, [agent("w", [Task])])).runs).toBe(1);
});

test("once the tokens are spent no run starts, and the rest is kept for the next turn", async () => {
  const context = withTasks(4);
  const agents = [agent("w", [Task], async (call) => (await call.llm.complete(request)) && writeNote(call))];
  expect(await turn(context, agents, { llm, maxConcurrency: 1, budget: { maxTokens: 15 } })).toMatchObject({
    outcome: "budget_tokens_exceeded",
    runs: 2,
  });
  expect((await turn(context, agents, { llm })).runs).toBe(2);
  expect(texts(context)).toEqual(["t1", "t2", "t3", "t4"]);
});

test("tool calls are claimed from one pool for the turn, and never stop it", async () => {
  const claims: boolean[] = [];
  const result = await turn(withTasks(3), [agent("w", [Task], ({ budget }) => claims.push(budget.claimToolCall()))], {
    budget: { maxToolCalls: 2 },
  });
  expect([claims, result.outcome]).toEqual([[true, true, false], "completed"]);
});

test("at the deadline the signal aborts, and a generation whose runs still finish commits", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date", "performance"] });
  const context = withTasks(1);
  const { ran, logged } = spy();
  const graceful = logged("graceful", [Task], async (call) => {
    expect(call.budget.deadline).toBe(Date.now() + 5000);
    vi.advanceTimersByTime(5000);
    await aborted(call.signal);
    writeNote(call);
  });
  expect((await turn(context, [graceful, logged("next", [Note])], { budget: { maxSeconds: 5 } })).outcome).toBe(
    "budget_time_exceeded",
  );
  expect([ran, texts(context)]).toEqual([["graceful:t1"], ["t1"]]);
  expect(vi.getTimerCount()).toBe(0);
});

test("a deadline beyond the range of timers does not fire at once", async () => {
  const patient = agent(
    "w",
    [Task],
    async ({ signal }) => {
      await new Promise((resolve) => setTimeout(resolve, 5));
      signal.throwIfAborted();
    },
    { timeoutMs: 2 ** 32 },
  );
  expect((await turn(withTasks(1), [patient], { budget: { maxSeconds: 1e7 } })).outcome).toBe("completed");
});

test("an abort that cuts a run short commits nothing, and the next turn runs only that run", async () => {
  const context = withTasks(2);
  const controller = new AbortController();
  const { ran, logged } = spy();
  const agents = [
    logged("w", [Task], (call) => {
      if (ran.length !== 2) return writeNote(call);
      controller.abort();
      return rejectOnAbort(call);
    }),
  ];
  const runtime = new Runtime({ context, agents, isolateErrors: true });
  expect(await runtime.run({ signal: controller.signal })).toMatchObject({ outcome: "aborted", errors: 0 });
  expect(authors(context)).toEqual([]);
  await runtime.run();
  expect([ran, texts(context)]).toEqual([
    ["w:t1", "w:t2", "w:t2"],
    ["t1", "t2"],
  ]);
});

test("a signal that is already aborted starts nothing and loses nothing", async () => {
  const runtime = new Runtime({ context: withTasks(1), agents: [agent("w", [Task])] });
  expect(await runtime.run({ signal: AbortSignal.abort() })).toMatchObject({ outcome: "aborted", runs: 0 });
  expect((await runtime.run()).runs).toBe(1);
});

test("a run that ignores the signal is abandoned after a second, with those queued behind it, and its effects throw", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const context = withTasks(2);
  const controller = new AbortController();
  const started = gate();
  const calls = [];
  const deaf = agent("deaf", [Task], (call) => calls.push(call) && (started.open() ?? never()));
  const result = new Runtime({ context, agents: [deaf], maxConcurrency: 1 }).run({ signal: controller.signal });
  await started.opened;
  controller.abort();
  await vi.advanceTimersByTimeAsync(999);
  writeNote(calls[0]);
  await vi.advanceTimersByTimeAsync(1);
  expect(await result).toMatchObject({ outcome: "aborted", runs: 1 });
  expect(() => writeNote(calls[0])).toThrow(failure("run_ended"));
  expect([texts(context), context.pending().length]).toEqual([[], 2]);
});

test("a long turn of synchronous agents lets timers fire", async () => {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), 1);
  const runtime = new Runtime({ context: withTasks(1), agents: [looper], budget: { maxIterations: 1_000_000 } });
  expect((await runtime.run({ signal: controller.signal })).outcome).toBe("aborted");
});

test("one wide generation of busy agents lets the event loop turn", async () => {
  let turned = false;
  let sawTurn = false;
  const busy = agent("busy", [Task], ({ trigger }) => {
    if (trigger.id === "t1")
      tick().then(() => {
        turned = true;
      });
    sawTurn ||= turned;
    for (const until = performance.now() + 1; !turned && performance.now() < until; );
  });
  await turn(withTasks(300), [busy]);
  expect(sawTurn).toBe(true);
});

test("a turn leaves no listener on the caller's signal", async () => {
  const { getEventListeners } = await import("node:events");
  const { signal } = new AbortController();
  await new Runtime({ context: withTasks(20), agents: [agent("w", [Task], (call) => call.signal)] }).run({ signal });
  expect(getEventListeners(signal, "abort")).toEqual([]);
});

test("an isolated failure that spends the tokens does not starve its siblings turn after turn", async () => {
  const context = withTasks(2);
  const failures: string[] = [];
  const agents = [
    agent("w", [Task], async (call) => {
      await call.llm.complete(request);
      if (call.trigger.id === "t1") throw new Error("boom");
      writeNote(call);
    }),
  ];
  const settings = {
    llm,
    isolateErrors: true,
    maxConcurrency: 1,
    budget: { maxTokens: 10 },
    onAgentError: (_, event) => failures.push(event.artifactId),
  };
  for (let round = 0; round < 3; round++) await turn(context, agents, settings);
  expect([texts(context), failures]).toEqual([["t2"], ["t1"]]);
});
