// What tracing adds to a turn of trivial runs. Build first, then: node packages/tracing/bench/overhead.mjs
import { Context, defineAgent, defineArtifact, Runtime } from "@reactifact/core";
import { z } from "zod";
import { memorySink, runTracer } from "../dist/index.js";

const WARM_UP = 10;
const ROUNDS = 60;

const Step = defineArtifact("Step", z.object({ n: z.number() }));
const Result = defineArtifact("Result", z.object({ n: z.number() }));

const stepper = defineAgent({
  name: "stepper",
  consumes: [Step],
  produces: [Step],
  async run({ trigger, effects }) {
    if (trigger.data.n < 10_000) effects.create(Step, { n: trigger.data.n + 1 });
  },
});
const worker = defineAgent({
  name: "worker",
  consumes: [Step],
  produces: [Result],
  async run({ trigger, effects }) {
    effects.create(Result, { n: trigger.data.n });
  },
});

const workloads = {
  "loop of 10,000 runs": { agent: stepper, seeds: 1 },
  "fan-out of 5,000 runs": { agent: worker, seeds: 5000 },
};
const tracers = {
  "no tracer": () => undefined,
  "tracer that does nothing": () => ({ startTurn: () => ({ record() {}, end() {} }) }),
  "memory sink": () => runTracer({ sinks: [memorySink()] }),
  "memory sink, with content": () => runTracer({ sinks: [memorySink()], captureContent: true }),
};

async function timeTurn({ agent, seeds }, tracer) {
  const context = new Context();
  for (let n = 1; n <= seeds; n++) context.create(Step, { n });
  const runtime = new Runtime({ context, agents: [agent], tracer, budget: { maxIterations: 20_000 } });
  const before = process.cpuUsage();
  await runtime.run();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

for (const [workload, shape] of Object.entries(workloads)) {
  const samples = Object.keys(tracers).map((name) => ({ name, times: [] }));
  for (let round = 0; round < WARM_UP + ROUNDS; round++) {
    // The order rotates, so that no tracer always inherits another's garbage.
    for (let at = 0; at < samples.length; at++) {
      const { name, times } = samples[(at + round) % samples.length];
      times.push(await timeTurn(shape, tracers[name]()));
    }
  }
  const medians = samples.map(({ times }) => times.slice(WARM_UP).sort((a, b) => a - b)[ROUNDS / 2]);
  console.log(`${workload}, median CPU time`);
  for (const [at, ms] of medians.entries()) {
    console.log(`  ${samples[at].name.padEnd(28)}${ms.toFixed(1).padStart(6)} ms  ${(ms / medians[0]).toFixed(2)}x`);
  }
}
