import type { Call, Inputs, RunBudget, ToolCallReport } from "../agent/call.js";
import type { Agent } from "../agent/define.js";
import { type Effects, RunEffects } from "../agent/effects.js";
import { RunInputs, type WakingKeys } from "../agent/inputs.js";
import type { Scene } from "../agent/match.js";
import type { Artifact } from "../artifact/define.js";
import type { Work } from "../context/agenda.js";
import type { ArtifactEvent } from "../context/commit.js";
import type { Patch } from "../context/patch.js";
import { PatchBuilder } from "../context/patch-builder.js";
import { ReadSet } from "../context/reads.js";
import type { Revision } from "../context/slot.js";
import { type ContextView, Reader } from "../context/view.js";
import { isReactifactError } from "../errors.js";
import type { LLM } from "../llm/model.js";
import type { RunStatus } from "./events.js";
import { meteredLLM } from "./metered-llm.js";
import type { Turn } from "./turn.js";

/** One piece of work within a generation, over all its attempts. */
export class Run {
  readonly runId: string;
  /** Undefined until it has settled. A run that finishes is `held` until its generation commits. */
  status: RunStatus | undefined;
  patch: Patch | undefined;
  attempts = 0;
  /** The latest attempt. */
  attempt: Attempt | undefined = undefined;
  errors: unknown[] | undefined = undefined;
  /** Whether its attempts are spent, and the agent's `recover` has its turn. */
  isRecovering = false;
  startedAt = 0;
  endedAt = 0;

  constructor(
    readonly work: Work,
    readonly agent: Agent,
  ) {
    this.runId = work.runId;
    this.patch = work.held;
    this.status = work.held && "held";
  }

  get error(): unknown {
    return this.errors?.at(-1);
  }

  noteError(error: unknown): void {
    this.errors = [...(this.errors ?? []), error];
  }
}

/** One call of an agent's `run`. */
export class Attempt {
  hasEnded = false;
  /** Kept even if the agent catches it, since a replay that has missed cannot be trusted. */
  replayMiss: unknown = undefined;
  /** Frees the attempt's timer and its slots under the caps. */
  release: (() => void) | undefined = undefined;
  readonly trigger: Revision;
  readonly reads: ReadSet;
  readonly builder: PatchBuilder;
  #controller: AbortController | undefined = undefined;

  constructor(
    readonly run: Run,
    readonly scene: Scene,
  ) {
    const { slot } = run.work.cause;
    this.trigger = slot.lastAt(scene.snapshot.version);
    this.reads = new ReadSet({ kind: "artifact", id: slot.id, version: this.trigger.version });
    this.builder = new PatchBuilder(scene.snapshot);
  }

  /** Made when first needed: a controller costs more than all else in a small run. */
  get controller(): AbortController {
    this.#controller ??= new AbortController();
    return this.#controller;
  }

  end(): void {
    this.hasEnded = this.reads.closed = true;
    this.release?.();
  }

  toPatch(): Patch {
    return { basis: this.scene.snapshot.version, intents: this.builder.intents, reads: this.reads.entries };
  }
}

/** Builds each field when it is asked for, as most runs use two or three. */
export class RunCall implements Call {
  readonly runId: string;
  readonly attempt: number;
  readonly effects: Effects;
  readonly #attempt: Attempt;
  readonly #turn: Turn;
  #context: ContextView | undefined = undefined;
  #llm: LLM | undefined = undefined;

  constructor(attempt: Attempt, turn: Turn) {
    const { agent, runId, attempts } = attempt.run;
    this.#attempt = attempt;
    this.#turn = turn;
    this.runId = runId;
    this.attempt = attempts;
    this.effects = new RunEffects(agent, runId, attempt.builder, attempt);
  }

  get event(): ArtifactEvent {
    return this.#attempt.run.work.cause.event;
  }

  get trigger(): Artifact {
    return this.#attempt.trigger.artifact;
  }

  get inputs(): Inputs {
    const { run, scene, reads } = this.#attempt;
    return new RunInputs(run.agent, scene, run.work.keys as WakingKeys | undefined, reads);
  }

  get context(): ContextView {
    this.#context ??= new Reader(this.#attempt.scene.snapshot, this.#attempt.reads);
    return this.#context;
  }

  get budget(): RunBudget {
    return this.#turn.runBudget;
  }

  get signal(): AbortSignal {
    return this.#attempt.controller.signal;
  }

  get idempotencyKey(): string {
    return `${this.#turn.ledger.uid}-${this.runId}`;
  }

  get llm(): LLM | undefined {
    const { llm } = this.#turn.settings;
    this.#llm ??= llm && this.#meter(llm);
    return this.#llm;
  }

  get announce(): Call["announce"] {
    return (message, data) => {
      if (!this.#turn.isObserved || this.#attempt.hasEnded) return;
      this.#turn.emit({ type: "status", ...this.#origin(), message, ...(data === undefined ? {} : { data }) });
    };
  }

  get reportToolCall(): Call["reportToolCall"] {
    return (report: ToolCallReport) => {
      if (!this.#attempt.hasEnded) this.#turn.tracer?.record({ ...report, type: "tool_call", ...this.#origin() });
    };
  }

  #origin(): { generation: number; agent: string; runId: string } {
    return { generation: this.#turn.generation, agent: this.#attempt.run.agent.name, runId: this.runId };
  }

  #meter(llm: LLM): LLM {
    const { stream } = this.#turn;
    const { runId, attempt, signal } = this;
    const agent = this.#attempt.run.agent.name;
    const onText = (delta: string): void => {
      if (!this.#attempt.hasEnded) stream?.pushText({ type: "text", agent, runId, attempt, delta });
    };
    const onError = (error: unknown): void => {
      if (isReactifactError(error, "replay_miss")) this.#attempt.replayMiss ??= error;
    };
    return meteredLLM(llm, this.#turn, { agent, runId, signal, onText: stream && onText, onError });
  }
}
