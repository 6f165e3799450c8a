export { type ErrorOptions, isReactifactError, messageOf, quote, ReactifactError } from "./errors.js";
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
export {
  assertSessionId,
  type JournalRecord,
  type ListOptions,
  pageOf,
  type SessionInfo,
  type Store,
  sessionConflict,
} from "./session/store.js";
