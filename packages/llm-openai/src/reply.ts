import { type FinishReason, type LLMResponse, parseToolCalls, type Usage } from "@reactifact/core";
import { BadReply, reportedError } from "./failures.js";
import { type Author, gatherReasoning, keepReasoning } from "./reasoning.js";
import { type GatheredCall, gatherToolCall } from "./tool-call-pieces.js";
import type { WireMessage, WireReply, WireUsage } from "./wire.js";

const FINISH_REASONS = new Map<string, FinishReason>([
  ["stop", "stop"],
  ["eos", "stop"],
  ["tool_calls", "tool_calls"],
  ["length", "length"],
  ["model_length", "length"],
  ["max_tokens", "length"],
  ["content_filter", "refusal"],
  ["refusal", "refusal"],
]);
/** How OpenRouter, vLLM and DeepSeek say that they gave up part way. */
const GAVE_UP = ["error", "abort", "insufficient_system_resource"];

/** Gathers one reply, from a whole body or from a stream's chunks. */
export class Reply {
  #text = "";
  #refused = false;
  #finish: string | undefined;
  #usage: Usage | undefined;
  #model: string | undefined;
  readonly #calls: GatheredCall[] = [];
  readonly #reasoning: Record<string, unknown> = {};

  /** Whether the model has said that it is done. */
  get finished(): boolean {
    return this.#finish !== undefined;
  }

  addBody(json: string): void {
    const body = parse(json);
    this.#add(body, false);
    if (!body.choices?.[0]?.message && !this.finished)
      throw new BadReply("llm_bad_response", "the reply holds no message");
    this.#finish ??= "stop";
  }

  /** Returns the text that the chunk adds. */
  addChunk(json: string): string {
    return this.#add(parse(json), true);
  }

  toResponse(author: Author): LLMResponse {
    if (this.#finish === undefined) throw new BadReply("llm_incomplete", "the stream ended before the model finished");
    if (GAVE_UP.includes(this.#finish)) throw new BadReply("llm_incomplete", `the server gave up (${this.#finish})`);
    const finishReason = this.#refused ? "refusal" : (FINISH_REASONS.get(this.#finish) ?? "other");
    const toolCalls = parseToolCalls(this.#calls, finishReason);
    const signatures = toolCalls
      .map(({ id }, index) => ({ id, extra_content: this.#calls[index]?.extra_content }))
      .filter((call) => call.extra_content);
    const providerData = keepReasoning(author, this.#reasoning, signatures);
    return {
      text: this.#text,
      toolCalls,
      finishReason,
      model: this.#model ?? author.model,
      ...(this.#usage && { usage: this.#usage }),
      ...(providerData && { providerData }),
    };
  }

  #add(reply: WireReply, streaming: boolean): string {
    const choice = reply.choices?.find(({ index }) => !index);
    const error = reply.error || choice?.error;
    if (error) throw reportedError(error);
    this.#model ||= reply.model || undefined;
    this.#usage = usageOf(reply.usage) ?? this.#usage;
    this.#finish = choice?.finish_reason || this.#finish;
    const message = streaming ? choice?.delta : choice?.message;
    if (!message) return "";
    for (const call of message.tool_calls ?? []) gatherToolCall(this.#calls, call, streaming);
    gatherReasoning(this.#reasoning, message, streaming);
    this.#refused ||= Boolean(message.refusal);
    const text = textOf(message);
    this.#text += text;
    return text;
  }
}

function parse(json: string): WireReply {
  try {
    return JSON.parse(json) ?? {};
  } catch {
    throw new BadReply("llm_bad_response", "the reply is not JSON");
  }
}

function textOf({ content, refusal }: WireMessage): string {
  const parts =
    typeof content === "string" ? [content] : (content ?? []).map((part) => (part.type === "text" && part.text) || "");
  return parts.join("") + (refusal ?? "");
}

function usageOf(usage: WireUsage | null | undefined): Usage | undefined {
  if (typeof (usage?.prompt_tokens ?? usage?.completion_tokens) !== "number") return undefined;
  const inputTokens = usage?.prompt_tokens ?? 0;
  // Some servers count reasoning only in the total, and budgets must see it.
  return {
    inputTokens,
    outputTokens: Math.max(usage?.completion_tokens ?? 0, (usage?.total_tokens ?? 0) - inputTokens),
  };
}
