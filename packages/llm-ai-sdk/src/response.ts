import { type FinishReason, type LLMResponse, llmError, parseToolCalls } from "@reactifact/core";
import { keepParts } from "./kept-parts.js";
import type { AISDKModel, Result, TokenCount } from "./spec.js";

const FINISH_REASONS = new Map<string, FinishReason>([
  ["stop", "stop"],
  ["tool-calls", "tool_calls"],
  ["length", "length"],
  ["content-filter", "refusal"],
]);

export function toResponse(result: Result, { provider, modelId }: AISDKModel, streamed: boolean): LLMResponse {
  const reason = statedReason(result.finishReason);
  if (reason === "error" || reason === "interrupted" || (streamed && !reason)) {
    throw llmError("llm_incomplete", { model: modelId, reason: "the reply ended before the model finished" });
  }
  const finishReason = FINISH_REASONS.get(reason ?? "") ?? "other";
  // A call that the provider ran itself is not for the caller to run again.
  const content = result.content.filter((part) => !part.providerExecuted);
  const toolCalls = parseToolCalls(
    content
      .filter((part) => part.type === "tool-call")
      .map(({ toolCallId, toolName = "", input = "" }) => ({ id: toolCallId, name: toolName, arguments: input })),
    finishReason,
  );
  const providerData = keepParts(provider, content, toolCalls);
  const input = total(result.usage?.inputTokens);
  const output = total(result.usage?.outputTokens);
  return {
    text: content.map((part) => (part.type === "text" ? part.text : "")).join(""),
    toolCalls,
    finishReason,
    model: result.response?.modelId || modelId,
    ...((input ?? output) !== undefined && { usage: { inputTokens: input ?? 0, outputTokens: output ?? 0 } }),
    ...(providerData && { providerData }),
  };
}

/** Providers close even a broken stream with a finish part, whose reason is then a placeholder. */
function statedReason(reason: Result["finishReason"]): string | undefined {
  if (typeof reason !== "object") return reason === "unknown" ? undefined : reason;
  return reason.unified === "other" && !reason.raw ? undefined : reason.unified;
}

function total(count: TokenCount | undefined): number | undefined {
  const tokens = typeof count === "object" ? count?.total : count;
  return Number.isFinite(tokens) ? tokens : undefined;
}
