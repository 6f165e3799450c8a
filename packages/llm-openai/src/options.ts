import { checkOptionNames, type LLMLimits, ReactifactError } from "@reactifact/core";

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

/** Environment variables, as in `process.env`. */
export type Environment = Readonly<Record<string, string | undefined>>;

const NAMES = [
  "model",
  "baseURL",
  "apiKey",
  "headers",
  "extraBody",
  "fetch",
  "maxRetries",
  "timeoutMs",
  "maxConcurrency",
];

/** Unknown names are refused: with `baseUrl` ignored, prompts meant for a local server would go to OpenAI. */
export function checkOptions(options: OpenAIOptions): void {
  if (typeof options?.model !== "string" || !options.model.trim()) {
    throw invalid('openaiLLM() needs a model\'s name, as in { model: "gpt-5-mini" }.');
  }
  checkOptionNames("openaiLLM", options, NAMES);
}

export function invalid(message: string): ReactifactError {
  return new ReactifactError("invalid_argument", message);
}
