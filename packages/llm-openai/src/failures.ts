import { type LLMErrorCode, llmError, llmErrorCode, type ReactifactError, reasonOf } from "@reactifact/core";
import { APIError } from "openai";
import type { Endpoint } from "./endpoint.js";

/** A reply that came with a success status and still cannot be used. */
export class BadReply extends Error {
  readonly code: LLMErrorCode;

  constructor(code: LLMErrorCode, reason: string) {
    super(reason);
    this.code = code;
  }
}

/** An error that a server put inside a reply, because the status line had already gone out. */
export function reportedError(error: unknown): BadReply {
  const status = Number((error as { code?: unknown }).code);
  return new BadReply(
    llmErrorCode(status >= 400 && status < 600 ? status : 500, JSON.stringify(error)),
    reasonOf(error),
  );
}

/** All that a server said in refusing a request's content, or undefined for any other failure. */
export function complaintOf(error: unknown): string | undefined {
  return error instanceof APIError && (error.status === 400 || error.status === 422) ? bodyOf(error) : undefined;
}

/** The SDK's error is not kept as the cause: a server that echoes the key would put it there. */
export function toLLMError(error: unknown, model: string, { url, secrets }: Endpoint): ReactifactError {
  if (error instanceof BadReply) return llmError(error.code, { model, secrets, reason: error.message });
  if (error instanceof APIError && error.status !== undefined) {
    const { status, headers } = error;
    const reason =
      status < 400
        ? "the server redirects, and redirects are not followed"
        : error.message.replace(/^\d+ (status code )?/, "");
    const body = bodyOf(error);
    return llmError(llmErrorCode(status, body), { model, secrets, status, headers, body, reason });
  }
  // Anything else was thrown before the request left, such as for a value that JSON cannot hold.
  if (!(error instanceof APIError)) return llmError("llm_bad_request", { model, secrets, reason: reasonOf(error) });
  const reason = `${url.host}: ${reasonOf(error)}`;
  return llmError(/timed out|timeout/i.test(reason) ? "llm_timeout" : "llm_unavailable", { model, secrets, reason });
}

function bodyOf(error: APIError): string {
  return error.error ? JSON.stringify(error.error) : error.message;
}
