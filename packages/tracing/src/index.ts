export { jsonlSink } from "./jsonl-sink.js";
export { type ReadTracesOptions, readTraces, type TracePage } from "./read-traces.js";
export type { Sink } from "./sink.js";
export {
  type Content,
  type GenerationSpan,
  type Json,
  type MatchError,
  type ModelCallSpan,
  type OverwrittenField,
  type RunSpan,
  type SkippedOperation,
  type StatusNote,
  type Timed,
  type ToolCallSpan,
  TRACE_FORMAT,
  type Trace,
  type TraceError,
  type TraceMessage,
  type TraceRead,
  type TraceWrite,
} from "./trace.js";
