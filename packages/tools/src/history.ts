import type { Message } from "@reactifact/core";
import type { AssistantArtifact, CallArtifact } from "./artifacts.js";
import type { Verdict } from "./closing.js";
import { toJsonText } from "./text.js";
import type { Thread } from "./thread.js";

export interface HistoryLimits {
  readonly maxHistoryMessages: number;
  readonly maxHistoryChars: number;
}

/** Stands in for a result that is not stored, since providers refuse a call without one. */
export const NO_RESULT: Verdict = {
  outcome: "not_run",
  text: "No result: the conversation moved on before this call was approved or finished.",
};

export function userTurns(thread: Thread, ids: readonly string[]): Message[] {
  return thread.userMessages(ids).map(({ data }) => ({ role: "user", content: data.text }));
}

/** An assistant message, followed by a result for each of its calls. */
export function exchange(thread: Thread, message: AssistantArtifact, missing: Verdict): Message[] {
  const { text: content, providerData } = message.data;
  const calls = thread.callsOf(message);
  // Some providers refuse an empty message.
  if (calls.length === 0 && content.trim() === "") return [];
  const toolCalls = calls.map(({ data }) => ({
    id: data.callId,
    name: data.tool,
    arguments: data.arguments,
    ...(data.argumentsError !== undefined && { argumentsError: data.argumentsError }),
  }));
  const toResult = (call: CallArtifact): Message => {
    const { text, outcome } = thread.resultOf(call)?.data ?? missing;
    const { callId, tool } = call.data;
    return { role: "tool", content: text, toolCallId: callId, toolName: tool, isError: outcome !== "ok" };
  };
  return [
    { role: "assistant", content, ...(calls.length > 0 && { toolCalls }), ...(providerData && { providerData }) },
    ...calls.map(toResult),
  ];
}

function charsOf(messages: readonly Message[]): number {
  let chars = 0;
  for (const message of messages) {
    chars += message.content.length;
    if (message.role !== "assistant") continue;
    for (const call of message.toolCalls ?? []) chars += toJsonText(call.arguments).length;
  }
  return chars;
}

/**
 * The newest steps that fit the limits, each one whole, behind the user message that the oldest of them was serving.
 * What the model must respond to is sent whatever its size.
 */
export function recentHistory(
  thread: Thread,
  lastStep: number,
  unread: readonly string[],
  limits: HistoryLimits,
): Message[] {
  const newest = userTurns(thread, unread);
  const parts = [newest];
  let count = newest.length;
  let chars = charsOf(newest);
  let opening: Message[] = [];
  for (let message = thread.message(lastStep); message; message = thread.message(message.data.step - 1)) {
    const { step, firstStep } = message.data;
    const request = userTurns(
      thread,
      (step === firstStep ? message : thread.message(firstStep))?.data.userMessages ?? [],
    );
    const own = exchange(thread, message, NO_RESULT);
    const whole = [...request, ...own];
    const wholeChars = charsOf(whole);
    const fits = count + whole.length <= limits.maxHistoryMessages && chars + wholeChars <= limits.maxHistoryChars;
    if (!fits && count > 0) break;
    opening = step === firstStep ? [] : request;
    parts.push(step === firstStep ? whole : own);
    count += whole.length - opening.length;
    chars += wholeChars - charsOf(opening);
  }
  return [opening, ...parts.reverse()].flat();
}
