import { addAbortListener, setMaxListeners } from "node:events";

export interface Limit {
  readonly ms: number;
  error(): Error;
}

/** Runs a task until the caller's signal aborts or time is up, and rejects then even if the task is slow to notice. */
export async function within<T>(
  signal: AbortSignal | undefined,
  limit: Limit | undefined,
  task: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  // Temporal's client adds a listener for each request and removes none, so it never gets the caller's own signal.
  const own = new AbortController();
  setMaxListeners(0, own.signal);
  const link = signal && addAbortListener(signal, () => own.abort(signal.reason));
  const timer = limit && setTimeout(() => own.abort(limit.error()), limit.ms);
  try {
    return await new Promise<T>((resolve, reject) => {
      own.signal.addEventListener("abort", () => reject(own.signal.reason));
      task(own.signal).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    link?.[Symbol.dispose]();
  }
}

/** Runs the tasks of each key one after another, and keeps nothing for a key that has none. */
export class Lines {
  readonly #last = new Map<string, Promise<unknown>>();

  join<T>(key: string, task: () => Promise<T>): Promise<T> {
    const result = (this.#last.get(key) ?? Promise.resolve()).then(task);
    const leave = (): void => {
      if (this.#last.get(key) === last) this.#last.delete(key);
    };
    const last = result.then(leave, leave);
    this.#last.set(key, last);
    return result;
  }
}
