import type { Trace } from "./trace.js";

/** Where traces go. */
export interface Sink {
  /** Names the sink in reports of its failures. */
  readonly name?: string;
  /** Called as each turn ends, even if an earlier write is still going on. */
  write(trace: Trace): void | Promise<void>;
  /** Sends on whatever the sink has buffered. The tracer's `flush` calls it. */
  flush?(): void | Promise<void>;
}
