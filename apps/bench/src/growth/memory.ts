import { strictEqual } from "node:assert";
import { type Context, defineAgent, Runtime } from "@reactifact/core";
import { adder } from "../compare/programs.js";
import type { Probe, Trial, Trials } from "../harness/trial.js";
import { A, B, copier, counter, filled, Hub, turn, withHub } from "./kit.js";

function noteHeap({ note }: Probe, name: string): void {
  globalThis.gc?.();
  note(name, process.memoryUsage().heapUsed);
  note("peak", process.resourceUsage().maxRSS * 1024);
}

function holding(build: (n: number) => Promise<Context>): Trial {
  return async (n, probe) => {
    const context = await build(n);
    noteHeap(probe, "end");
    strictEqual(context.count(A), n);
  };
}

/** Notes the heap after a tenth of the steps, and after them all. */
async function repeat(steps: number, probe: Probe, step: (at: number) => Promise<void>): Promise<void> {
  for (let at = 1; at <= steps; at++) {
    await step(at);
    if (at === steps / 10) noteHeap(probe, "early");
  }
  noteHeap(probe, "end");
}

const RUNS_PER_TURN = 100;

export const trials: Trials = {
  "small artifacts, written from outside": holding(async (n) => filled(n, [A])),
  "small artifacts, each written by a run": holding(async (n) => {
    const context = filled(1, [A]);
    await turn(context, [adder(A, A, n - 1)]);
    return context;
  }),
  async "runs that update, with `compact` after every 100"(n, probe) {
    const context = withHub();
    const runtime = new Runtime({ context, agents: [counter(n)] });
    await repeat(n / RUNS_PER_TURN, probe, async () => {
      await runtime.run({ maxIterations: RUNS_PER_TURN });
      context.compact({ keepCommits: 10 });
    });
    strictEqual(context.get("hub", Hub)?.data.value, n);
  },
  async "runs that create, link and delete, with `compact` after every 100"(n, probe) {
    const replacer = defineAgent({
      name: "replacer",
      consumes: [A],
      produces: [A],
      run({ trigger, context, effects }) {
        effects.create(A, { value: trigger.data.value + context.count(Hub) }).link("about", "hub");
        effects.delete(trigger);
      },
    });
    const context = filled(1, [A], withHub());
    const runtime = new Runtime({ context, agents: [replacer] });
    await repeat(n / RUNS_PER_TURN, probe, async () => {
      await runtime.run({ maxIterations: RUNS_PER_TURN });
      context.compact({ keepCommits: 10 });
    });
    strictEqual(context.latest(A)?.data.value, n);
  },
  async "finished turns, each on a new context, sharing agents and a signal"(n, probe) {
    const { signal } = new AbortController();
    await repeat(n, probe, async () => {
      const context = filled(1, [A]);
      await new Runtime({ context, agents: [copier], budget: { maxSeconds: 600 } }).run({ signal });
      strictEqual(context.count(B), 1);
    });
  },
};
