// What the growth cases are made of.
import { strictEqual } from "node:assert";
import {
  type Agent,
  Context,
  consume,
  defineAgent,
  type LLM,
  Runtime,
  type RuntimeSettings,
  type TurnResult,
} from "@reactifact/core";
import { type ValueType, valueType } from "../compare/programs.js";
import type { Probe, Trial } from "../harness/trial.js";

export const [A, B, C, Hub] = [valueType("A"), valueType("B"), valueType("C"), valueType("Hub")];

export const byValue = ({ data }: { data: { value: number } }): number => data.value;

/** A case is timed at `small` and at ten times that. */
export type GrowthCase = Trial & { readonly small?: number };
export type GrowthCases = Readonly<Record<string, GrowthCase>>;

export const SMALL = 10_000;

export function sized(small: number, trial: Trial): GrowthCase {
  return Object.assign(trial, { small });
}

/** Adds n artifacts of each type, with the values 0…n-1 and ids such as "A7". */
export function filled(n: number, types: readonly ValueType[], context = new Context()): Context {
  for (const type of types)
    for (let value = 0; value < n; value++) context.create(type, { value }, { id: type.name + value });
  return context;
}

export function withHub(context = new Context()): Context {
  context.create(Hub, { value: 0 }, { id: "hub" });
  return context;
}

export function turn(
  context: Context,
  agents: readonly Agent[],
  settings: Partial<RuntimeSettings> = {},
): Promise<TurnResult> {
  return new Runtime({ ...settings, context, agents }).run({ maxIterations: Infinity });
}

/** Times one turn, which must complete with so many runs. */
export async function timeTurn({ time }: Probe, runs: number, ...args: Parameters<typeof turn>): Promise<void> {
  const result = await time(() => turn(...args));
  strictEqual(result.outcome, "completed");
  strictEqual(result.runs, runs);
}

/** Writes a B for each A, linked to it. */
export const copier: Agent = defineAgent({
  name: "copier",
  consumes: [A],
  produces: [B],
  run: ({ trigger, effects }) => void effects.create(B, trigger.data).link("from", trigger),
});

/** Counts the hub up to `limit`, one version a run. */
export function counter(limit: number): Agent {
  return defineAgent({
    name: "counter",
    consumes: [consume(Hub, { when: ({ data }) => data.value < limit })],
    run: ({ trigger, effects }) => effects.update(trigger, { value: trigger.data.value + 1 }),
  });
}

export const echo: LLM = { complete: async ({ messages }) => ({ text: `${messages.at(-1)?.content}` }) };

/** Writes one report, which has read every B. */
export const reporter: Agent = defineAgent({
  name: "reporter",
  consumes: [consume(B, { debounce: true })],
  produces: [C],
  run: ({ inputs, effects }) => void effects.create(C, { value: inputs.all(B).length }, { id: "report" }),
});
