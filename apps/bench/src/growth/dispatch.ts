import { rejects, strictEqual } from "node:assert";
import { join } from "node:path";
import { type Agent, defineAgent, Runtime } from "@reactifact/core";
import { relationBalanceMetric, uncertaintyPolicy } from "@reactifact/scheduler";
import { jsonlSink, memorySink, readTraces, runTracer } from "@reactifact/tracing";
import { adder } from "../compare/programs.js";
import { range } from "../compare/work.js";
import type { Trial } from "../harness/trial.js";
import { A, B, copier, counter, filled, type GrowthCases, Hub, sized, timeTurn, turn, withHub } from "./kit.js";

function streamed(program: (n: number) => Runtime): Trial {
  return async (n, { time }) => {
    const runtime = program(n);
    let commits = 0;
    await time(async () => {
      for await (const { type } of runtime.stream({ maxIterations: Infinity })) if (type === "commit") commits++;
    });
    strictEqual(commits, n);
  };
}

/** Works off n runs of each agent in turns of ten. */
function backlog(agents: readonly Agent[]): Trial {
  return async (n, { time }) => {
    const runtime = new Runtime({ context: filled(n, [A]), agents, budget: { maxRuns: 10, overflow: "defer" } });
    let runs = 0;
    await time(async () => {
      for (const _ of range((n * agents.length) / 10)) runs += (await runtime.run()).runs;
    });
    strictEqual(runs, n * agents.length);
  };
}

const idler = (priority: number): Agent =>
  defineAgent({ name: `idler${priority}`, consumes: [A], priority, whenIdle: true, run() {} });

export const trials: GrowthCases = {
  async "a fan-out under maxConcurrency"(n, probe) {
    await timeTurn(probe, n, filled(n, [A]), [copier], { maxConcurrency: 8 });
  },
  async "a fan-out under both caps, with timeouts"(n, probe) {
    const capped = defineAgent({
      name: "capped",
      consumes: [A],
      concurrencyLimit: 4,
      timeoutMs: 60_000,
      async run() {},
    });
    await timeTurn(probe, n, filled(n, [A]), [capped], { maxConcurrency: 8 });
  },
  async "a fan-out whose runs all listen to their signal"(n, probe) {
    const listener = defineAgent({
      name: "listener",
      consumes: [A],
      async run({ signal }) {
        const ignore = (): void => {};
        signal.addEventListener("abort", ignore);
        await Promise.resolve();
        signal.removeEventListener("abort", ignore);
      },
    });
    await timeTurn(probe, n, filled(n, [A]), [listener], { budget: { maxSeconds: 600 } });
  },
  "a streamed fan-out": streamed((n) => new Runtime({ context: filled(n, [A]), agents: [copier] })),
  "a streamed loop": streamed((n) => new Runtime({ context: filled(1, [A]), agents: [adder(A, A, n)] })),
  async "one run streams n pieces of text"(n, { time }) {
    const talker = defineAgent({
      name: "talker",
      consumes: [Hub],
      run: async ({ llm }) => void (await llm?.complete({ messages: [{ role: "user", content: "Go" }] })),
    });
    const runtime = new Runtime({
      context: withHub(),
      agents: [talker],
      llm: {
        async complete(_request, options) {
          for (const _ of range(n)) options?.onText?.("x");
          return { text: "x".repeat(n) };
        },
      },
    });
    let length = 0;
    await time(async () => {
      for await (const event of runtime.stream()) if (event.type === "text") length += event.delta.length;
    });
    strictEqual(length, n);
  },
  "deferred work, ten runs a turn": backlog([copier]),
  "deferred idle work of two priorities, ten runs a turn": sized(1000, backlog([idler(1), idler(2)])),
  async "maxRuns drops all but ten"(n, { time }) {
    const context = filled(n, [A]);
    const { dropped } = await time(() => turn(context, [copier], { budget: { maxRuns: 10 } }));
    strictEqual(dropped.length, n - 10);
  },
  async "half the runs fail, isolated, after a retry"(n, { time }) {
    const failure = new Error("Odd");
    const flaky = defineAgent({
      name: "flaky",
      consumes: [A],
      retry: { attempts: 2, delayMs: 0 },
      run({ trigger }) {
        if (trigger.data.value % 2) throw failure;
      },
    });
    const context = filled(n, [A]);
    strictEqual((await time(() => turn(context, [flaky], { isolateErrors: true }))).errors, n / 2);
  },
  async "a failed generation resumes with n held patches"(n, { time }) {
    let failures = 1;
    const flaky = defineAgent({
      name: "flaky",
      consumes: [Hub],
      run() {
        if (failures-- > 0) throw new Error("Once");
      },
    });
    const context = filled(n, [A], withHub());
    await time(() => rejects(turn(context, [copier, flaky]), /Once/));
    await time(() => turn(context, [copier, flaky]));
    strictEqual(context.count(B), n);
  },
  async "the policy ranks n candidates once"(n, probe) {
    const scheduler = uncertaintyPolicy({ rules: [() => true], metric: relationBalanceMetric() });
    await timeTurn(probe, n, filled(n, [A]), [copier], { scheduler });
  },
  "the policy defers n candidates through 20 generations": sized(1000, async (n, { time }) => {
    const scheduler = uncertaintyPolicy({ metric: relationBalanceMetric(), rankLimit: 1, overflow: "defer" });
    const context = filled(n, [A]);
    await time(() => turn(context, [copier], { scheduler, budget: { maxRuns: 20 } }));
    strictEqual(context.count(B), 20);
  }),
  async "the policy scores a hub that gains a link each generation"(n, probe) {
    const supporter = defineAgent({
      name: "supporter",
      consumes: [Hub],
      produces: [B],
      run: ({ trigger, effects }) => void effects.create(B, trigger.data).link("supports", trigger),
    });
    const scheduler = uncertaintyPolicy({ metric: relationBalanceMetric() });
    await timeTurn(probe, 2 * n + 1, withHub(), [counter(n), supporter], { scheduler });
  },
  async "a traced fan-out, with content"(n, probe) {
    const sink = memorySink();
    const tracer = runTracer({ sinks: [sink], captureContent: true });
    await timeTurn(probe, n, filled(n, [A]), [copier], { tracer });
    await probe.time(() => tracer.flush());
    strictEqual(sink.traces.length, 1);
  },
  async "a traced loop, written to a file and read back"(n, probe) {
    const file = join(probe.folder, "traces.jsonl");
    const tracer = runTracer({ sinks: [jsonlSink(file)] });
    await timeTurn(probe, n, filled(1, [A]), [adder(A, A, n)], { tracer });
    await probe.time(() => tracer.flush());
    strictEqual((await probe.time(() => readTraces(file))).traces.length, 1);
  },
};
