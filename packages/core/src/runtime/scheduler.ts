import type { Agent } from "../agent/define.js";
import type { ArtifactEvent } from "../context/commit.js";
import type { ContextView } from "../context/view.js";
import type { LLM } from "../llm/model.js";
import type { RunRef } from "../session/timeline.js";

/** Work on offer to a scheduler. */
export interface Candidate {
  readonly agent: Agent;
  readonly event: ArtifactEvent;
  readonly runId: string;
  /** Whether a person's answer woke it. Such work is never dropped: if it is left out and not deferred, it runs first. */
  readonly isAnswer: boolean;
}

/** Why a candidate runs, waits or is dropped. */
export interface Explanation {
  readonly reason: string;
  readonly score?: number;
  /** The rule that pruned it. */
  readonly rule?: string;
  readonly pinned?: boolean;
  /** Whether a model settled its place. */
  readonly tieBroken?: boolean;
  /** Set by the runtime when `maxRuns` cut it. */
  readonly overBudget?: boolean;
}

export interface Decision extends RunRef, Explanation {
  readonly action: "run" | "defer" | "drop";
}

export interface SchedulerTurn {
  /** Its tokens count in the turn's usage. Undefined offline. */
  readonly llm: LLM | undefined;
  readonly signal: AbortSignal;
  /** Keeps a candidate that is left out pending, to be offered again in the next generation. */
  defer(candidate: Candidate, why?: string | Explanation): void;
  /** Gives the reason that the stream, the tracer and `result.dropped` will show. */
  explain(candidate: Candidate, why: string | Explanation): void;
}

/** Returns the candidates to run, in the order in which they commit. Those left out and not deferred are dropped. */
export interface Scheduler {
  (context: ContextView, work: Candidate[], turn: SchedulerTurn): readonly Candidate[] | Promise<readonly Candidate[]>;
  /** For a scheduler that knows its choice ahead: of the work that has waited, only these run ids are offered. */
  focus?(): ReadonlySet<string>;
}
