export { type ErrorOptions, isReactifactError, messageOf, quote, ReactifactError } from "./errors.js";
export { type LLMErrorCode, type LLMFailure, llmError, llmErrorCode } from "./llm/failures.js";
export { type FallbackOptions, withFallback } from "./llm/fallback.js";
export type {
  FinishReason,
  JsonSchema,
  LLM,
  LLMCallOptions,
  LLMRequest,
  LLMResponse,
  Message,
  ProviderData,
  ToolCall,
  ToolSpec,
  Usage,
} from "./llm/model.js";
export { findJson } from "./llm/reply-json.js";
export { jsonSchemaOf, type StructuredOptions, structured } from "./llm/structured.js";
export { parseToolCalls, type RawToolCall } from "./llm/tool-calls.js";
export {
  assertSessionId,
  type JournalRecord,
  type ListOptions,
  pageOf,
  type SessionInfo,
  type Store,
  sessionConflict,
} from "./session/store.js";
