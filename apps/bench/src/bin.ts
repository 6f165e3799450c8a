import { execFileSync } from "node:child_process";
import { availableParallelism, cpus, totalmem, type } from "node:os";
import { messageOf } from "@reactifact/core";
import { Command, InvalidArgumentError, Option } from "commander";
import { installPeers } from "./compare/install-peers.js";
import { ENOUGH_SECONDS } from "./harness/sampler.js";
import { writeSection } from "./report/page.js";
import { forms } from "./sections/forms.js";
import { growth } from "./sections/growth.js";
import { memory } from "./sections/memory.js";
import { recent } from "./sections/recent.js";
import { scheduler } from "./sections/scheduler.js";
import type { Section, Settings } from "./sections/section.js";
import { ownNode, speed } from "./sections/speed.js";
import { sqlite } from "./sections/sqlite.js";
import { startup } from "./sections/startup.js";
import { tracing } from "./sections/tracing.js";

const ON_PAGE: Record<string, Section> = {
  speed,
  "own-node": ownNode,
  sqlite,
  recent,
  startup,
  tracing,
  memory,
  growth,
  scheduler,
};
const SECTIONS = new Map(Object.entries({ ...ON_PAGE, forms }));

type Options = Omit<Settings, "nodeVersion" | "node"> & { readonly node?: string; readonly write?: boolean };

function positiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("It must be a whole number, 1 or more.");
  return Number(text);
}

function conditions(name: string, { nodeVersion, cpu }: Settings): string {
  const machine = `${availableParallelism()} cores of ${cpus()[0]?.model.trim()}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  return `\`npm run bench -- ${name}\` on Node ${nodeVersion}, ${type()}, ${machine}${cpu ? ", as main-thread CPU time" : ""}.`;
}

async function run(names: string[], options: Options): Promise<void> {
  const plan = (names.length > 0 ? names : Object.keys(ON_PAGE)).map((name) => {
    const section = SECTIONS.get(name);
    if (!section) throw new Error(`There is no section "${name}". Choose from: ${[...SECTIONS.keys()].join(", ")}.`);
    const node = (section.runsOnAnyNode && options.node) || process.execPath;
    const nodeVersion = execFileSync(node, ["--print", "process.versions.node"], { encoding: "utf8" }).trim();
    return { name, section, settings: { ...options, node, nodeVersion } };
  });
  if (plan.some(({ section }) => section.needsPeers)) installPeers();
  for (const { name, section, settings } of plan) {
    console.log(`## ${name}: ${section.summary}\n`);
    const start = performance.now();
    const report = await section.measure(settings);
    const text = `${report.text}\n\n${conditions(name, settings)}`;
    console.log(`${text} It took ${Math.round((performance.now() - start) / 1000)} s.\n`);
    if (options.write && name in ON_PAGE) writeSection(name, { ...report, text });
  }
}

const sectionList = [...SECTIONS].map(([name, { summary }]) => `  ${name.padEnd(11)}${summary}`).join("\n");
const program = new Command("npm run bench --")
  .description("Measures Reactifact, and checks every result.")
  .argument("[sections...]", "what to measure; by default, all of docs/benchmarks.md")
  .addOption(
    new Option("--write", "put the tables and charts in docs/benchmarks.md").conflicts(["only", "cpu", "profile"]),
  )
  .option("--node <path>", "another Node for speed, startup and tracing; Mastra needs 22 or later")
  .option("--postgres", "add PostgreSQL to growth, on the throwaway server at POSTGRES_URL")
  .option("--samples <count>", `for each figure; fewer once they add up to ${ENOUGH_SECONDS} s`, positiveInteger, 9)
  .option("--only <text>", "only the rows of speed, tracing, memory, growth or forms whose name holds this")
  .option("--cpu", "main-thread CPU time, which is steadier on a busy machine (Linux)", false)
  .option("--profile <folder>", "leave a CPU profile of each trial there")
  .addHelpText("after", `\nSections:\n${sectionList}`)
  .action(run);

await program.parseAsync().catch((error: unknown) => program.error(messageOf(error)));
