import type { Agent } from "../agent/define.js";
import type { ArtifactEvent } from "../context/commit.js";
import type { Context } from "../context/context.js";
import type { LLM } from "../llm/model.js";
import {
  BOOLEAN,
  COUNT,
  checkOption,
  checkOptions,
  FUNCTION,
  invalidDefinition,
  LIST,
  OBJECT,
  oneOf,
  POSITIVE,
  type Rule,
  withMethod,
} from "../options.js";
import type { Session } from "../session/session.js";
import { type Budget, checkBudget } from "./budget.js";
import type { Scheduler } from "./scheduler.js";
import type { Tracer } from "./tracer.js";

export interface RuntimeSettings {
  /** Among equal priorities, this order is the order of work. */
  readonly agents: readonly Agent[];
  readonly llm?: LLM;
  readonly scheduler?: Scheduler;
  readonly tracer?: Tracer;
  readonly budget?: Budget;
  /** How many runs may be in flight at once. */
  readonly maxConcurrency?: number;
  /** Lets a generation commit without its failed runs, where by default the turn throws. */
  readonly isolateErrors?: boolean;
  /** Told of each failure that `isolateErrors` absorbs. */
  onAgentError?(agent: Agent, event: ArtifactEvent, error: unknown): unknown;
  /** When a session is saved: after each generation, the default, or after each turn. */
  readonly savePolicy?: "per_commit" | "per_turn";
}

export type RuntimeOptions = RuntimeSettings &
  (
    | { readonly context: Context; readonly session?: undefined }
    | { readonly session: Session; readonly context?: undefined }
  );

export interface TurnOptions {
  /** Overrides the runtime's budget, limit by limit. */
  readonly budget?: Budget;
  /** Used when neither budget sets `maxIterations`. */
  readonly maxIterations?: number;
  readonly signal?: AbortSignal;
}

const RUNTIME_RULES: Record<keyof RuntimeOptions, Rule> = {
  context: OBJECT,
  session: [withMethod("save")[0], "a session; await openSession"],
  agents: LIST,
  llm: withMethod("complete"),
  scheduler: FUNCTION,
  tracer: withMethod("startTurn"),
  budget: OBJECT,
  maxConcurrency: POSITIVE,
  isolateErrors: BOOLEAN,
  onAgentError: FUNCTION,
  savePolicy: oneOf("per_commit", "per_turn"),
};

const TURN_RULES: Record<keyof TurnOptions, Rule> = {
  budget: OBJECT,
  maxIterations: COUNT,
  signal: withMethod("addEventListener"),
};

export function checkRuntimeOptions(options: RuntimeOptions): void {
  checkOptions("Runtime", options, RUNTIME_RULES);
  checkOption("Runtime", "agents", options.agents, LIST);
  checkBudget(options.budget);
  if (!options.context === !options.session) throw invalidDefinition("Runtime", "give either a context or a session");
}

export function checkTurnOptions(options: TurnOptions): void {
  checkOptions("The turn", options, TURN_RULES);
  checkBudget(options.budget);
}
