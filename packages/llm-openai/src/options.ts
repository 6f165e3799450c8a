import type { LLMLimits } from "@reactifact/core";

export interface OpenAIOptions extends LLMLimits {
  /** The model's name on the server, such as "gpt-5-mini". */
  readonly model: string;
  /** The API's root, such as "http://localhost:11434/v1". Defaults to `OPENAI_BASE_URL`, then to OpenAI. */
  readonly baseURL?: string | undefined;
  /** Defaults to `OPENAI_API_KEY`, but only for the server that the environment names. */
  readonly apiKey?: string | undefined;
  /** Sent with every request. */
  readonly headers?: Readonly<Record<string, string>> | undefined;
  /** Fields added to every request's body, such as `{ reasoning_effort: "low" }`. */
  readonly extraBody?: Readonly<Record<string, unknown>> | undefined;
  /** Replaces the global `fetch`, for a proxy or custom certificates. */
  readonly fetch?: ((url: string | URL | Request, init?: RequestInit) => Promise<Response>) | undefined;
}

export type Environment = Readonly<Record<string, string | undefined>>;
