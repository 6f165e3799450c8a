import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { Context, consume, createSession, join, memoryStore, openSession, Runtime } from "../src/index.js";
import {
  agent,
  Box,
  Doc,
  failing,
  failure,
  looper,
  Note,
  spy,
  stateOf,
  Task,
  texts,
  tick,
  turn,
  withDoc,
  withTasks,
  writeNote,
} from "./helpers.js";

test("history names each commit's author, operations and reads, and can be paged", async () => {
  const context = withTasks(2);
  await turn(context, [agent("w", [Task], writeNote)]);
  expect(context.history({ after: 2, limit: 1 })).toMatchObject([
    {
      version: 3,
      author: "w",
      basis: 2,
      event: { artifactId: "t1" },
      operations: [{ kind: "create", type: "Note" }],
      reads: [{ id: "t1" }],
    },
  ]);
});

test("a view of the past is read-only and does not move", () => {
  const context = withTasks(2);
  const view = context.at(2);
  context.update("t1", { n: 9 });
  context.delete("t2");
  context.create(Task, { n: 3 });
  expect([view.get("t1")?.data, view.latest(Task)?.id, view.count(Task), context.at(0).list()]).toEqual([
    { n: 1 },
    "t2",
    2,
    [],
  ]);
  expect("create" in view).toBe(false);
});

test("a version that never was, and one that was compacted, are told apart", () => {
  const context = withTasks(3);
  const old = context.at(1);
  context.compact({ keepCommits: 1 });
  for (const version of [-1, 2.5, 4, Number.NaN]) expect(() => context.at(version)).toThrow(failure("unknown_version"));
  for (const read of [
    () => context.at(1),
    () => context.fork({ at: 1 }),
    () => context.history({ after: 0 }),
    () => old.list(Task),
  ])
    expect(read).toThrow(failure("history_unavailable"));
  expect([context.history().length, context.oldestVersion, context.count(Task)]).toEqual([1, 2, 3]);
});

test("a fork takes the pending work along, and neither side sees the other's writes", async () => {
  const context = withTasks(1);
  const fork = context.fork();
  context.update("t1", { n: 2 });
  await turn(fork, [agent("w", [Task], writeNote)]);
  expect([texts(fork), fork.get("t1")?.version, texts(context), context.pending().length]).toEqual([["t1"], 1, [], 2]);
});

test("a fork of a failed generation keeps its finished runs", async () => {
  const context = withTasks(1);
  const { ran, logged } = spy();
  const agents = [logged("paid", [Task], writeNote), agent("flaky", [Task], failing())];
  await expect(turn(context, agents)).rejects.toThrow("boom");
  const fork = context.fork();
  await turn(fork, agents);
  await turn(context, agents);
  expect([ran, stateOf(fork)]).toEqual([["paid:t1"], stateOf(context)]);
});

// t1 → starter → d → counter (three times), while the finisher, woken by t1, waits.
const counting = [
  agent("starter", [Task], ({ effects }) => effects.create(Doc, { a: 0 }, { id: "d" })),
  agent("other", [Task], ({ effects }) => effects.create(Box, {})),
  agent(
    "counter",
    [Doc],
    ({ effects, trigger }) => trigger.data.a < 3 && effects.update(trigger, { a: trigger.data.a + 1 }),
  ),
];
const finisher = agent(
  "finisher",
  [consume(Task, { debounce: true })],
  ({ context, effects }) => effects.create(Note, { text: `${context.get("d", Doc).data.a}` }),
  { whenIdle: true },
);

test.each([
  ["plain", counting],
  ["idle", [...counting, finisher]],
])("a turn on a fork of any past version ends where the original did, with %s work", async (_, agents) => {
  const context = withTasks(1);
  await turn(context, agents);
  for (let at = 1; at <= context.version; at++) {
    const fork = context.fork({ at });
    await turn(fork, agents);
    expect(stateOf(fork), `from version ${at}`).toEqual(stateOf(context));
  }
});

test("a fork of the past keeps work that was waiting then and is waiting still", async () => {
  const context = withTasks(1);
  const agents = [...counting, finisher];
  await turn(context, agents, { budget: { maxIterations: 3 } });
  const fork = context.fork({ at: context.version - 1 });
  await turn(fork, agents);
  expect(texts(fork)).toEqual(["3"]);
});

test("a fork still tracks staleness when compaction has split a generation", async () => {
  const context = withDoc();
  context.link("t1", "r", "d");
  const reader = agent("reader", [Task], (call) => call.context.related("t1") && writeNote(call));
  await turn(context, [agent("first", [Task], ({ effects }) => effects.create(Box, {})), reader]);
  context.compact({ keepCommits: 1 });
  for (const each of [context.fork(), context]) {
    each.update("d", { a: 1 });
    expect(each.stale()).toHaveLength(1);
  }
});

test("compaction lets go of old versions and deleted artifacts", async () => {
  setFlagsFromString("--expose-gc");
  const context = new Context();
  const runtime = new Runtime({
    context,
    agents: [looper, agent("reader", [Box], (call) => call.context.list(Box) && call.effects.delete(call.trigger))],
  });
  const refs = [
    new WeakRef(context.create(Task, { n: 0 }).data),
    new WeakRef(context.create(Box, { value: "old" }).data),
  ];
  for (let round = 0; round < 100; round++) {
    context.create(Box, {});
    await runtime.runOnce();
    context.compact({ keepCommits: 2 });
  }
  await tick();
  runInNewContext("gc")();
  expect([refs.map((ref) => ref.deref()), context.count(Task)]).toEqual([[undefined, undefined], 1]);
});

test("a fork of the past keeps the stale event of a join whose key had just gained a member", async () => {
  const context = withDoc();
  const agents = [
    agent("joiner", [join([Task, consume(Doc, { wakes: false })], { key: () => 1 })], ({ inputs, effects }) =>
      effects.create(Note, { text: `${inputs.all(Doc).length}` }, { id: "n" }),
    ),
    agent("refresher", [consume(Note, { on: ["stale"] })], ({ effects, trigger }) =>
      effects.update(trigger, { text: "refreshed" }),
    ),
  ];
  await turn(context, agents);
  context.create(Doc, {});
  const at = context.version;
  await turn(context, agents);
  const fork = context.fork({ at });
  await turn(fork, agents);
  expect([texts(context), texts(fork)]).toEqual([["refreshed"], ["refreshed"]]);
});

test("a fork of the past that is stored and reopened repeats no run that had committed", async () => {
  const context = withTasks(1);
  await turn(context, counting);
  const store = memoryStore();
  await createSession(store, "s", context.fork({ at: 2 }));
  const reopened = (await openSession(store, "s")).context;
  await turn(reopened, counting);
  expect(stateOf(reopened)).toEqual(stateOf(context));
});

test("compaction frees a deleted artifact that was linked, among links that stay", async () => {
  setFlagsFromString("--expose-gc");
  const context = withTasks(5);
  for (const id of ["t2", "t3", "t4", "t5"]) context.link(id, "r", "t1");
  const deleted = new WeakRef(context.create(Box, { value: "large" }, { id: "page" }).data);
  context.link("page", "r", "t1");
  context.delete("page");
  context.discardPending();
  context.compact({ keepCommits: 0 });
  await new Promise(setImmediate);
  runInNewContext("gc")();
  expect([deleted.deref(), context.countIncoming("t1", "r")]).toEqual([undefined, 4]);
});
