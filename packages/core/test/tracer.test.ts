import { afterEach, expect, test, vi } from "vitest";
import {
  agent,
  failing,
  llm,
  Note,
  never,
  recorder,
  request,
  Task,
  texts,
  turn,
  withTasks,
  writeNote,
} from "./helpers.js";

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

test("a tracer sees each generation, its runs, model calls and commits, and one end", async () => {
  const { tracer, events, ends } = recorder();
  await turn(
    withTasks(1),
    [agent("w", [Task], async (call) => (await call.llm.complete(request)) && writeNote(call)), agent("next", [Note])],
    { tracer, llm },
  );
  expect(events.map(({ generation, type }) => `${generation} ${type}`).join(", ")).toBe(
    "1 generation_start, 1 run_start, 1 model_call, 1 run_end, 1 commit, 1 generation_end, 2 generation_start, 2 run_start, 2 run_end, 2 generation_end",
  );
  expect(ends).toMatchObject([{ outcome: "completed", runs: 2, usage: { inputTokens: 7 } }]);
});

test("a failed turn is traced, with its error and what became of each run", async () => {
  const { tracer, ends, ofType } = recorder();
  await expect(
    turn(withTasks(1), [agent("fine", [Task], writeNote), agent("bad", [Task], failing())], { tracer }),
  ).rejects.toThrow("boom");
  expect(ofType("run_end")).toMatchObject([{ status: "held" }, { status: "failed", errors: [{ message: "boom" }] }]);
  expect([ofType("commit"), ends]).toMatchObject([[], [{ outcome: "failed", error: { message: "boom" } }]]);
});

const throws = () => {
  throw new Error("tracer");
};
const rejects = async () => throws();
const withMethods = (methods) => () => ({ record() {}, end() {}, ...methods });

test.each([
  ["throws at the start", throws],
  ["rejects at the start", rejects],
  ["throws on each event", withMethods({ record: throws })],
  ["rejects on each event", withMethods({ record: rejects })],
  ["throws at the end", withMethods({ end: throws })],
  ["rejects at the end", withMethods({ end: rejects })],
  ["lacks its methods", () => ({})],
  [
    "throws what cannot be printed",
    withMethods({
      record() {
        throw Object.create(null);
      },
    }),
  ],
])("a tracer that %s fails no turn, hides no error, and is logged once", async (_, startTurn) => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const tracer = { startTurn };
  const context = withTasks(1);
  const agents = [agent("w", [Task], writeNote), agent("flaky", [Task], failing())];
  await expect(turn(context, agents, { tracer })).rejects.toThrow("boom");
  expect((await turn(context, agents, { tracer })).outcome).toBe("completed");
  expect(texts(context)).toEqual(["t1"]);
  expect(warn).toHaveBeenCalledOnce();
});

test("a tracer that never finishes holds the turn for a second at most", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const end = () => {
    queueMicrotask(() => vi.advanceTimersByTime(1000));
    return never();
  };
  expect(
    (await turn(withTasks(1), [agent("w", [Task])], { tracer: { startTurn: withMethods({ end }) } })).outcome,
  ).toBe("completed");
});
