import type { Budget, Context, RunBudget, TraceEvent, TurnStart } from "@reactifact/core";

/** Core's default, which has to be shared out among attempts like any other limit. */
const DEFAULT_MAX_ITERATIONS = 100;
/** Time is worth a save of its own after this share of `maxSeconds`. */
const TIME_STEP = 1 / 20;

/** Counted as generations commit. A run that is repeated after a crash counts once, as a retry does in one process. */
interface Committed {
  runs: number;
  generations: number;
  errors: number;
}

/** What a turn has used, over all its attempts. */
export interface Spent extends Committed {
  inputTokens: number;
  outputTokens: number;
  toolCalls: number;
  /** Time on workers, without the waits between attempts. */
  ms: number;
  dropped: number;
  isCutByMaxRuns: boolean;
}

function heldIn(context: Context): number {
  return context.pending().filter(({ held }) => held).length;
}

export function nothingSpent(context: Context): Spent {
  return {
    // Patches that an earlier turn paid for are counted again when they commit.
    runs: 0 - heldIn(context),
    generations: 0,
    errors: 0,
    inputTokens: 0,
    outputTokens: 0,
    toolCalls: 0,
    ms: 0,
    dropped: 0,
    isCutByMaxRuns: false,
  };
}

/** Follows one attempt's events, and adds what it uses to what earlier attempts used. */
export class Spending {
  /** The agent of the first run that failed in the last generation. */
  culprit: string | undefined = undefined;
  /** Runs that earlier attempts finished. This attempt gets their held patches for free. */
  readonly earlierRuns: number;
  readonly #spent: Spent;
  readonly #startedAt = performance.now();
  #beforeGeneration: Committed | undefined = undefined;
  #live: RunBudget | undefined = undefined;

  constructor(
    readonly earlier: Readonly<Spent>,
    context: Context,
    private readonly budget: Budget = {},
  ) {
    this.#spent = { ...earlier };
    this.earlierRuns = Math.max(0, earlier.runs + heldIn(context));
  }

  /** The budget for this attempt. */
  get left(): Budget {
    const { budget, earlier } = this;
    const less = (limit: number | undefined, used: number): number | undefined => limit && Math.max(0, limit - used);
    return {
      maxRuns: less(budget.maxRuns, this.earlierRuns),
      maxIterations: less(budget.maxIterations ?? DEFAULT_MAX_ITERATIONS, earlier.generations),
      maxSeconds: less(budget.maxSeconds, earlier.ms / 1000),
      maxTokens: less(budget.maxTokens, earlier.inputTokens + earlier.outputTokens),
      maxToolCalls: less(budget.maxToolCalls, earlier.toolCalls),
    };
  }

  get total(): Spent {
    const { maxToolCalls = Infinity } = this.budget;
    const isCounted = this.#live && maxToolCalls !== Infinity;
    return {
      ...this.#spent,
      toolCalls: isCounted ? maxToolCalls - (this.#live as RunBudget).toolCallsLeft : this.earlier.toolCalls,
      ms: this.earlier.ms + Math.round(performance.now() - this.#startedAt),
    };
  }

  /** Whether a crash now would give the next attempt noticeably more than is left. */
  hasOutgrown(saved: Spent): boolean {
    const { maxTokens, maxSeconds = Infinity } = this.budget;
    const { inputTokens, outputTokens, toolCalls, ms } = this.total;
    return (
      toolCalls > saved.toolCalls ||
      ms - saved.ms > maxSeconds * 1000 * TIME_STEP ||
      (maxTokens !== undefined && inputTokens + outputTokens > saved.inputTokens + saved.outputTokens)
    );
  }

  start({ budget }: TurnStart): void {
    this.#live = budget;
  }

  /** Tells whether the event changed the total. */
  record(event: TraceEvent): boolean {
    const spent = this.#spent;
    switch (event.type) {
      case "model_call":
        spent.inputTokens += event.response?.usage?.inputTokens || 0;
        spent.outputTokens += event.response?.usage?.outputTokens || 0;
        return true;
      case "decision":
        if (event.action !== "drop") return false;
        spent.dropped++;
        spent.isCutByMaxRuns ||= event.overBudget === true;
        return true;
      case "match_error":
        spent.errors++;
        return true;
      // A generation is saved before its end is reported, so it is counted now and taken back if it did not commit.
      case "run_end":
        if (!this.#beforeGeneration) {
          this.#beforeGeneration = { runs: spent.runs, generations: spent.generations++, errors: spent.errors };
          this.culprit = undefined;
        }
        spent.runs++;
        if (event.status === "failed") {
          spent.errors++;
          this.culprit ??= event.agent;
        }
        return true;
      case "generation_end": {
        const before = event.committed ? undefined : this.#beforeGeneration;
        Object.assign(spent, before);
        if (event.committed) this.culprit = undefined;
        this.#beforeGeneration = undefined;
        return before !== undefined;
      }
      default:
        return false;
    }
  }
}
