import type { Scene } from "../agent/match.js";
import { quote, ReactifactError } from "../errors.js";
import { Attempt, type Run, RunCall } from "./attempt.js";
import { Caps } from "./caps.js";
import { after, GRACE_MS, now, type Timer } from "./clock.js";
import type { RunStatus } from "./events.js";
import { type Interruption, isFatal, type Turn } from "./turn.js";

/** In a generation that lasts this long, finished runs are worth saving before it commits. */
const HOLD_AFTER_MS = 100;
/** While runs are waiting on something, starting the rest together matters more than yielding. */
const START_TOGETHER_MS = 100;

/** Runs one generation's work, with caps, retries, timeouts and interruption, until every run has settled. */
export class Dispatcher {
  #unsettled = 0;
  #inFlight = 0;
  #onSettled: (() => void) | undefined = undefined;
  #caps: Caps | undefined = undefined;
  #timers: Timer[] | undefined = undefined;
  #savesFinishedRuns = false;

  constructor(
    private readonly turn: Turn,
    private readonly scene: Scene,
    private readonly runs: readonly Run[],
  ) {}

  dispatch(): Promise<void> {
    const { turn, runs } = this;
    for (let at = 0; at < runs.length; at++) if (!(runs[at] as Run).status) this.#unsettled++;
    if (this.#unsettled === 0) return Promise.resolve();
    turn.waiter = this;
    if (turn.savesEachGeneration && runs.length > 1) this.#after(HOLD_AFTER_MS, () => this.#startSaving());
    return new Promise((resolve) => {
      this.#onSettled = resolve;
      this.#launchFrom(0);
    });
  }

  interrupt({ reason }: Interruption): void {
    this.#after(GRACE_MS, () => {
      for (const run of this.runs) if (run.attempt && this.#end(run.attempt)) this.#settle(run, "interrupted");
    });
    for (const run of this.runs) {
      if (run.attempt && !run.attempt.hasEnded) run.attempt.controller.abort(reason);
      else this.#settle(run, "interrupted");
    }
  }

  #launchFrom(first: number): void {
    for (let at = first; at < this.runs.length; at++) {
      if (at > first && this.turn.pacer.isDue()) {
        void this.#launchAfterPause(at);
        return;
      }
      this.#launch(this.runs[at] as Run);
    }
  }

  async #launchAfterPause(next: number): Promise<void> {
    const { pacer } = this.turn;
    // Lets runs that have already returned be counted out.
    await undefined;
    if (this.#inFlight === 0 || pacer.isDue(START_TOGETHER_MS)) await pacer.yield();
    this.#launchFrom(next);
  }

  #launch(run: Run): void {
    const { maxConcurrency } = this.turn.settings;
    if (run.status) return;
    if (maxConcurrency === undefined && run.agent.concurrencyLimit === undefined) this.#attempt(run, undefined);
    else this.#attemptUnderCaps(run, maxConcurrency);
  }

  #attemptUnderCaps(run: Run, maxConcurrency: number | undefined): void {
    this.#caps ??= new Caps(maxConcurrency);
    void this.#caps.run(run.agent, async () => {
      if (this.turn.pacer.isDue()) await this.turn.pacer.yield();
      await new Promise<void>((freeSlots) => this.#attempt(run, freeSlots));
    });
  }

  #attempt(run: Run, freeSlots: (() => void) | undefined): void {
    const { turn } = this;
    if (run.status || turn.interruption || (turn.meter.tokensLeft === 0 && !run.isRecovering)) {
      this.#settle(run, "interrupted");
      freeSlots?.();
      return;
    }
    if (++run.attempts === 1) turn.meter.runs++;
    const attempt = new Attempt(run, this.scene);
    run.attempt = attempt;
    attempt.release = freeSlots;
    this.#inFlight++;
    if (run.agent.timeoutMs !== undefined) this.#limitTime(attempt, run.agent.timeoutMs);
    if (turn.isObserved) {
      run.startedAt ||= now();
      const { agent, cause } = run.work;
      turn.emit({
        type: "run_start",
        generation: turn.generation,
        agent,
        runId: run.runId,
        event: cause.event,
        attempt: run.attempts,
      });
    }
    try {
      const call = new RunCall(attempt, turn);
      const result = (run.isRecovering ? run.agent.recover?.(run.error, call) : run.agent.run(call)) as
        | PromiseLike<unknown>
        | undefined;
      if (typeof result?.then !== "function") this.#succeed(attempt);
      else {
        result.then(
          () => this.#succeed(attempt),
          (error) => this.#fail(attempt, error),
        );
      }
    } catch (error) {
      this.#fail(attempt, error);
    }
  }

  #limitTime(attempt: Attempt, timeoutMs: number): void {
    const timer = after(timeoutMs, () => {
      const problem = `Agent ${quote(attempt.run.agent.name)} ran past its timeoutMs of ${timeoutMs}.`;
      const error = new ReactifactError("agent_timeout", problem, { retryable: true });
      this.#fail(attempt, error);
      attempt.controller.abort(error);
    });
    const freeSlots = attempt.release;
    attempt.release = (): void => {
      clearTimeout(timer);
      freeSlots?.();
    };
  }

  #end(attempt: Attempt): boolean {
    if (attempt.hasEnded) return false;
    attempt.end();
    this.#inFlight--;
    return true;
  }

  #succeed(attempt: Attempt): void {
    if (attempt.replayMiss) this.#fail(attempt, attempt.replayMiss);
    if (!this.#end(attempt)) return;
    attempt.run.patch = attempt.toPatch();
    this.#settle(attempt.run, "held");
    if (this.#savesFinishedRuns && this.#unsettled > 0) this.#saveFinished([attempt.run]);
  }

  #fail(attempt: Attempt, thrown: unknown): void {
    if (!this.#end(attempt)) return;
    const { run } = attempt;
    const error = attempt.replayMiss ?? thrown;
    run.noteError(error);
    if (isFatal(error)) this.#settle(run, "failed");
    else if (this.turn.interruption) this.#settle(run, "interrupted");
    else if (run.isRecovering) this.#settle(run, "failed");
    else if (deservesRetry(run, error)) this.#after(run.agent.retry?.delayMs ?? 0, () => this.#launch(run));
    else if (run.agent.recover) {
      run.isRecovering = true;
      this.#launch(run);
    } else this.#settle(run, "failed");
  }

  #settle(run: Run, status: RunStatus): void {
    if (run.status) return;
    run.status = status;
    if (this.turn.isObserved) run.endedAt = now();
    if (--this.#unsettled > 0) return;
    this.turn.waiter = undefined;
    this.#timers?.forEach(clearTimeout);
    this.#onSettled?.();
  }

  #startSaving(): void {
    this.#savesFinishedRuns = true;
    this.#saveFinished(this.runs);
  }

  #saveFinished(runs: readonly Run[]): void {
    const { ledger } = this.turn;
    // A failure here is not lost: the generation's own save sends the record again, or throws.
    if (holdPatches(this.turn, runs)) ledger.journal?.save().catch(() => undefined);
  }

  #after(ms: number, callback: () => void): void {
    this.#timers ??= [];
    this.#timers.push(after(ms, callback));
  }
}

function deservesRetry(run: Run, error: unknown): boolean {
  const { retry } = run.agent;
  if (!retry || run.attempts >= retry.attempts) return false;
  try {
    return !retry.when || Boolean(retry.when(error));
  } catch (fromWhen) {
    run.noteError(fromWhen);
    return false;
  }
}

/** Keeps the patches of finished runs with their work, and tells whether that changed anything. */
export function holdPatches({ ledger }: Turn, runs: readonly Run[]): boolean {
  const changed = runs.filter((run) => run.patch !== run.work.held);
  for (const run of changed) ledger.agenda.hold(run.work, run.patch);
  return changed.length > 0;
}
