import { expect, test } from "vitest";
import { type Call, Runtime } from "../../src/index.js";
import {
  agent,
  authors,
  collect,
  Doc,
  failure,
  gate,
  ids,
  llm,
  Note,
  request,
  spy,
  Task,
  texts,
  tick,
  turn,
  withDoc,
  withTasks,
  writeNote,
} from "../helpers.js";

function meter() {
  const gauge = {
    now: 0,
    peak: 0,
    async run() {
      gauge.peak = Math.max(gauge.peak, ++gauge.now);
      await tick();
      gauge.now--;
    },
  };
  return gauge;
}

test("with no cap, all of a generation's runs are in flight together", async () => {
  const all = gate();
  let started = 0;
  const waiter = agent("w", [Task], () => (++started === 500 ? all.open() : all.opened));
  expect(await turn(withTasks(500), [waiter])).toMatchObject({ runs: 500, generations: 1 });
});

test("maxConcurrency caps the runs of all agents", async () => {
  const gauge = meter();
  const result = await turn(withTasks(6), [agent("x", [Task], gauge.run), agent("y", [Task], gauge.run)], {
    maxConcurrency: 3,
  });
  expect([gauge.peak, result.runs]).toEqual([3, 12]);
});

test("agents with equal caps do not share one", async () => {
  const [x, y, both] = [meter(), meter(), meter()];
  await turn(
    withTasks(6),
    [x, y].map((own, at) =>
      agent(`a${at}`, [Task], () => Promise.all([own.run(), both.run()]), { concurrencyLimit: 2 }),
    ),
  );
  expect([x.peak, y.peak, both.peak]).toEqual([2, 2, 4]);
});

test("a throttled agent's waiting runs hold no global slot", async () => {
  const release = gate();
  const { ran, logged } = spy();
  const throttled = logged("throttled", [Task], () => release.opened, { concurrencyLimit: 1 });
  const free = logged("free", [Task], ({ trigger }) => trigger.id === "t3" && release.open(), { priority: 1 });
  await turn(withTasks(3), [throttled, free], { maxConcurrency: 2 });
  expect(ran.slice(4)).toEqual(["throttled:t2", "throttled:t3"]);
});

test("commits follow work order, not finishing order, and wait for the slowest run", async () => {
  const context = withTasks(1);
  const fastDone = gate();
  const slow = agent("slow", [Task], async (call) => {
    await fastDone.opened;
    await tick();
    expect([call.context.count(Note), context.count(Note)]).toEqual([0, 0]);
    writeNote(call);
  });
  await turn(context, [slow, agent("fast", [Task], (call) => writeNote(call) && fastDone.open())]);
  expect(authors(context)).toEqual(["slow", "fast"]);
});

test("a run sees neither its own writes nor a sibling's until the next generation", async () => {
  const counts: number[] = [];
  const count = ({ context }: Call) => counts.push(context.count(Note));
  await turn(
    withTasks(2),
    [agent("w", [Task], (call) => writeNote(call) && count(call)), agent("next", [Note], count)],
    { maxConcurrency: 1 },
  );
  expect(counts).toEqual([0, 0, 2, 2]);
});

test("runs that interleave keep their effects apart", async () => {
  const context = withTasks(2);
  await turn(context, [
    agent("w", [Task], async (call) => {
      writeNote(call);
      await tick();
      writeNote(call);
    }),
  ]);
  expect(
    context
      .history()
      .slice(2)
      .map(({ operations }) => operations.map(({ data }) => data.text)),
  ).toEqual([
    ["t1", "t1"],
    ["t2", "t2"],
  ]);
});

test("an outside write is hidden from running agents, kept, and handled by the next generation", async () => {
  const context = withDoc();
  const { ran, logged } = spy();
  const reader = logged("reader", [Task], ({ context: view, trigger }) => {
    context.create(Note, { text: "outside" }, { id: "n" });
    context.update("t1", { n: 1 });
    context.link("t1", "r", "n");
    context.delete("d");
    context.compact({ keepCommits: 0 });
    expect([
      view.version,
      ids(view.list()),
      view.count(Note),
      view.latest(Doc)?.id,
      view.get("n"),
      view.related(trigger),
      view.links(),
    ]).toEqual([2, ["d", "t1"], 0, "d", undefined, [], []]);
  });
  await turn(context, [reader, logged("next", [Note])]);
  expect([ran, texts(context)]).toEqual([["reader:t1", "next:n"], ["outside"]]);
});

test.each([
  ["the same field is repeated on the new state", { a: 10 }, 2, { a: 11 }],
  ["another field is not repeated", { b: 10 }, 1, { a: 1, b: 10 }],
])("a run that meets an outside write of %s", async (_, outside, runs, data) => {
  const context = withDoc();
  const { ran, logged } = spy();
  await turn(context, [
    logged("w", [Task], (call) => {
      if (ran.length === 1) context.update("d", outside);
      call.effects.update("d", { a: (call.context.get("d", Doc).data.a ?? 0) + 1 });
      writeNote(call);
    }),
  ]);
  expect([ran.length, context.get("d")?.data, texts(context)]).toEqual([runs, data, ["t1"]]);
});

test("a run that would create over, or delete, what outside code just wrote is repeated", async () => {
  for (const write of [(effects) => effects.create(Doc, {}, { id: "d" }), (effects) => effects.delete("d")]) {
    const context = withDoc();
    await turn(context, [
      agent("w", [Task], ({ context: view, effects }) => {
        if (view.get("d").version > 1) return;
        context.update("d", { a: 1 });
        write(effects);
      }),
    ]);
    expect(context.get("d")?.data).toEqual({ a: 1 });
  }
});

test("a second turn on the same runtime or context is refused, and the first goes on", async () => {
  const context = withTasks(1);
  const release = gate();
  const runtime = new Runtime({ context, agents: [agent("w", [Task], () => release.opened)] });
  const first = runtime.run();
  for (const second of [
    () => runtime.run(),
    () => runtime.runOnce(),
    () => collect(runtime.stream()),
    () => turn(context, []),
  ])
    await expect(second).rejects.toEqual(failure("turn_in_progress"));
  release.open();
  expect([(await first).runs, (await runtime.run()).outcome]).toEqual([1, "completed"]);
});

test("effects and handles throw once their run has ended", async () => {
  const context = withTasks(1);
  let late = [];
  await turn(context, [
    agent("w", [Task], (call) => {
      const handle = writeNote(call);
      late = [
        () => writeNote(call),
        () => handle.link("r", "t1"),
        () => call.effects.delete("t1"),
        () => call.effects.update("t1", {}),
      ];
    }),
  ]);
  expect(late).toHaveLength(4);
  for (const write of late) expect(write).toThrow(failure("run_ended", '"w"'));
});

test("runtimes that share an agent and a model keep their own usage and deadline", async () => {
  const deadlines = [];
  const shared = agent("w", [Task], async (call) => {
    await call.llm.complete(request);
    deadlines.push(call.budget.deadline !== undefined);
  });
  const results = await Promise.all([
    turn(withTasks(1), [shared], { llm, budget: { maxSeconds: 60 } }),
    turn(withTasks(2), [shared], { llm }),
  ]);
  expect(results.map(({ usage }) => usage)).toEqual([
    { inputTokens: 7, outputTokens: 3 },
    { inputTokens: 14, outputTokens: 6 },
  ]);
  expect(deadlines.sort()).toEqual([false, false, true]);
});

test("offline, a run has no model", async () => {
  const seen = [];
  await turn(withTasks(1), [agent("w", [Task], (call) => seen.push(call.llm))]);
  expect(seen).toEqual([undefined]);
});

test("a very wide generation does not overflow the stack", async () => {
  const context = withTasks(1);
  const fan = agent("fan", [Task], ({ effects }) => {
    for (let n = 0; n < 130_000; n++) effects.create(Doc, {});
  });
  expect((await turn(context, [fan, agent("each", [Doc])])).runs).toBe(130_001);
});
