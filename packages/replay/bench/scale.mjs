// Times each function at three sizes. Build first, then: node packages/replay/bench/scale.mjs [size...]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { consume, defineAgent, defineArtifact, memoryStore, openSession, Runtime } from "@reactifact/core";
import { z } from "zod";
import * as replay from "../dist/index.js";

const SIZES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1_000, 10_000, 100_000];
const Step = defineArtifact("Step", z.object({ n: z.number() }));
const Result = defineArtifact("Result", z.object({ n: z.number() }));
const folder = mkdtempSync(join(tmpdir(), "reactifact-bench-"));
const rows = {};

async function time(name, size, task) {
  let best = Infinity;
  for (let repeat = 0; repeat < (size < 100_000 ? 3 : 1); repeat++) {
    const start = process.cpuUsage();
    await task(repeat);
    const { user, system } = process.cpuUsage(start);
    best = Math.min(best, (user + system) / 1000);
  }
  rows[name] = { ...rows[name], [size]: Number(best.toPrecision(2)) };
}

async function stored(agents, inputs) {
  const store = memoryStore();
  const session = await openSession(store, "s");
  for (let n = 0; n < inputs; n++) session.context.create(Step, { n });
  await new Runtime({ session, agents }).run({ maxIterations: Infinity });
  const verify = async (execute) => {
    const { identical, summary } = await replay.verify(store, "s", { agents, execute });
    if (!identical) throw new Error(summary);
  };
  return { context: session.context, verify };
}

async function chain(size) {
  const stepper = defineAgent({
    name: "stepper",
    consumes: [consume(Step, { when: ({ data }) => data.n < size - 1 })],
    produces: [Step],
    run: ({ trigger, effects }) => effects.create(Step, { n: trigger.data.n + 1 }).link("after", trigger),
  });
  const { context, verify } = await stored([stepper], 1);
  const last = context.latest(Step);
  await time("contextHash", size, () => replay.contextHash(context));
  await time("why, chain", size, () => replay.why(context, last));
  await time("why, chain, limit 200", size, () => replay.why(context, last, { limit: 200 }));
  const explained = replay.why(context, last);
  await time("formatWhy", size, () => replay.formatWhy(explained));
  await time("whyDiagram", size, () => replay.whyDiagram(explained));
  const fork = context.fork();
  fork.update(last, { n: -1 });
  await time("diff, two forks", size, () => replay.diff(context, fork));
  await time("diffVersions, one commit", size, () => replay.diffVersions(fork, size));
  await time("verify, chain, executed", size, () => verify([stepper]));
  await time("verify, chain, played", size, () => verify([]));
}

async function fan(size) {
  const reader = defineAgent({
    name: "reader",
    consumes: [Step],
    produces: [Result],
    run: ({ inputs, effects }) => effects.create(Result, { n: inputs.all(Step).length }),
  });
  const finisher = defineAgent({
    name: "finisher",
    consumes: [consume(Result, { debounce: true, when: ({ id }) => id !== "sum" })],
    produces: [Result],
    run: ({ inputs, effects }) => effects.create(Result, { n: inputs.all(Result).length }, { id: "sum" }),
  });
  const { context, verify } = await stored([reader, finisher], size / 2);
  await time("why, all read one list", size, () => replay.why(context, "sum"));
  await time("verify, one wide generation", size, () => verify([reader]));
}

async function model(size) {
  const request = { messages: [{ role: "user", content: "x".repeat(200) }] };
  const callAll = async (llm) => {
    for (let n = 0; n < size; n++) await llm.complete(request, { runId: `run-${n}` });
  };
  const file = (repeat) => join(folder, `${size}-${repeat}.jsonl`);
  const live = { complete: async () => ({ text: "y".repeat(200) }) };
  await time("recordLLM", size, (repeat) => callAll(replay.recordLLM(live, file(repeat))));
  await time("replayLLM, load and answer", size, () => callAll(replay.replayLLM(file(0))));
}

try {
  for (const size of SIZES) for (const workload of [chain, fan, model]) await workload(size);
  console.log("CPU milliseconds by number of commits or calls; best of 3 below 100,000");
  console.table(rows);
} finally {
  rmSync(folder, { recursive: true });
}
