import { type Call, isReactifactError } from "@reactifact/core";

type Timed = Pick<Call, "signal" | "budget">;

/** The clock counts too, since the signal's timer cannot fire while code holds the thread. */
export function isOutOfTime({ signal, budget }: Timed): boolean {
  if (budget.deadline === undefined) return false;
  return Date.now() >= budget.deadline || isReactifactError(signal.reason, "deadline_exceeded");
}

/**
 * Rejects at the deadline even if the work ignores its signal, which leaves the run time to say what happened.
 * After a caller's abort it goes on waiting: a result that still arrives is worth keeping.
 */
export function untilDeadline<T>(call: Timed, work: Promise<T>): Promise<T> {
  return call.budget.deadline === undefined ? work : untilAborted(call.signal, work, () => isOutOfTime(call));
}

export function untilAborted<T>(signal: AbortSignal, work: Promise<T>, when = (): boolean => true): Promise<T> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => {
      if (when()) reject(signal.reason);
    };
    if (signal.aborted) giveUp();
    signal.addEventListener("abort", giveUp, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", giveUp));
  });
}
