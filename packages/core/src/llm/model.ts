/** A JSON Schema document. */
export type JsonSchema = Readonly<Record<string, unknown>>;

/**
 * JSON that a provider needs back on later requests, such as reasoning or signatures, keyed by adapter.
 * Copy it from a response to the assistant message that repeats that response.
 */
export type ProviderData = Readonly<Record<string, unknown>>;

export interface ToolCall {
  readonly id: string;
  readonly name: string;
  /** The parsed arguments, or the model's raw text when `argumentsError` is set. */
  readonly arguments: unknown;
  /** Why the arguments could not be parsed. Such a call must not be run. */
  readonly argumentsError?: string;
}

export type Message =
  | { readonly role: "system" | "user"; readonly content: string }
  | {
      readonly role: "assistant";
      readonly content: string;
      readonly toolCalls?: readonly ToolCall[];
      readonly providerData?: ProviderData;
    }
  | {
      readonly role: "tool";
      readonly content: string;
      readonly toolCallId: string;
      readonly toolName?: string;
      readonly isError?: boolean;
    };

export interface ToolSpec {
  readonly name: string;
  readonly description?: string;
  readonly parameters: JsonSchema;
}

export interface LLMRequest {
  readonly messages: readonly Message[];
  readonly tools?: readonly ToolSpec[];
  /** Asks for `text` to be JSON that fits this schema. */
  readonly responseSchema?: JsonSchema;
  readonly temperature?: number;
  readonly maxTokens?: number;
}

export interface Usage {
  readonly inputTokens: number;
  readonly outputTokens: number;
}

/** `refusal` covers a model that declined and a provider's content filter. */
export type FinishReason = "stop" | "tool_calls" | "length" | "refusal" | "other";

export interface LLMResponse {
  readonly text: string;
  readonly toolCalls?: readonly ToolCall[];
  readonly finishReason?: FinishReason;
  /** Absent when the provider reported none. */
  readonly usage?: Usage;
  readonly providerData?: ProviderData;
  /** The model that answered, as its provider names it. */
  readonly model?: string;
}

export interface LLMCallOptions {
  readonly signal?: AbortSignal;
  /** Receives the reply's text as it arrives. The pieces add up to `response.text`. */
  readonly onText?: (delta: string) => void;
  /** The run that is asking. The runtime sets it, and recordings use it to tell equal prompts apart. */
  readonly runId?: string;
  /** Numbers the calls of one attempt from 0. The runtime sets it, so that a recording can tell a run was repeated. */
  readonly callIndex?: number;
}

/** A language model. An abort rejects with the signal's reason; other failures are `ReactifactError`s. */
export interface LLM {
  /** Names for traces, such as "openai" and "gpt-5". */
  readonly provider?: string;
  readonly model?: string;
  complete(request: LLMRequest, options?: LLMCallOptions): Promise<LLMResponse>;
}
