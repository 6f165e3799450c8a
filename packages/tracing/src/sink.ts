import type { Trace } from "./trace.js";

/** Where traces go. Whatever it throws is reported once, and never fails a turn. */
export interface Sink<State = unknown> {
  /** Names the sink in reports of its failures. */
  readonly name?: string;
  /** Called as a turn begins, in its caller's async context. What it returns is passed to that turn's `write`. */
  onTurnStart?(): State;
  /** Called as each turn ends, even if an earlier write is still going on. */
  write(trace: Trace, state?: State): void | Promise<void>;
  /** Sends on whatever the sink has buffered. The tracer's `flush` calls it. */
  flush?(): void | Promise<void>;
}
