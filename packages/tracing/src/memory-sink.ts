import { checkCount } from "./options.js";
import type { Sink } from "./sink.js";
import type { Trace } from "./trace.js";

export interface MemorySinkOptions {
  /** Keeps only this many of the newest traces. Defaults to all. */
  readonly limit?: number;
}

export interface MemorySink extends Sink {
  /** In the order in which their turns ended. */
  readonly traces: Trace[];
}

/** Keeps traces in an array, for tests and scripts. */
export function memorySink({ limit = Infinity }: MemorySinkOptions = {}): MemorySink {
  checkCount("limit", limit, 1);
  const traces: Trace[] = [];
  return {
    name: "memorySink",
    traces,
    write(trace): void {
      if (traces.push(trace) > limit) traces.shift();
    },
  };
}
