import type { InputOf } from "@reactifact/core";
import {
  type AssistantArtifact,
  AssistantMessage,
  type CallArtifact,
  type CallOutcome,
  type StopReason,
  ToolResult,
} from "./artifacts.js";
import { resultId, type Thread } from "./thread.js";

/** A run's effects, or their likeness over a context. */
export interface Writer {
  createOnce<Type extends typeof ToolResult | typeof AssistantMessage>(
    type: Type,
    data: InputOf<Type>,
    options: { id: string },
  ): unknown;
  delete(id: string): void;
}

export interface Verdict {
  readonly outcome: CallOutcome;
  readonly text: string;
  readonly stopReason?: StopReason;
}

/** The reasons for which the loop writes the answer itself. */
export type Limit = Exclude<StopReason, "length" | "refusal">;

const CAUSES: Record<Limit, string> = {
  steps: "the limit on steps was reached",
  tool_calls: "the budget of tool calls ran out",
  tokens: "the budget of tokens ran out",
  time: "time ran out",
  stopped: "the turn was stopped",
};

export function notRun(limit: Limit): Verdict {
  return { outcome: "not_run", text: `Not run: ${CAUSES[limit]}.`, stopReason: limit };
}

export function interrupted(limit: Limit): Verdict {
  const text = `Interrupted: ${CAUSES[limit]}. The call may or may not have taken effect.`;
  return { outcome: "interrupted", text, stopReason: limit };
}

export function resultData(call: Pick<CallArtifact, "data">, verdict: Verdict): InputOf<typeof ToolResult> {
  const { agent, conversation, step, tool } = call.data;
  return { agent, conversation, step, tool, ...verdict };
}

/** A result that a run of the call itself, in the same generation, takes precedence over. */
export function closeCall(writer: Writer, call: Pick<CallArtifact, "id" | "data">, verdict: Verdict): void {
  writer.createOnce(ToolResult, resultData(call, verdict), { id: resultId(call.id) });
}

export function withdrawQuestions(
  writer: Pick<Writer, "delete">,
  thread: Thread,
  calls: readonly CallArtifact[],
): void {
  for (const call of calls) {
    const question = thread.openQuestionOf(call);
    if (question) writer.delete(question.id);
  }
}

export type Place = Pick<AssistantArtifact["data"], "step" | "firstStep" | "userMessages">;

/** Where a step stands, given the message before it and the user messages that it takes in. */
export function placeOf(step: number, previous: Place | undefined, userMessages: readonly string[]): Place {
  return { step, firstStep: previous && userMessages.length === 0 ? previous.firstStep : step, userMessages };
}

/** Ends a request with an answer that no model wrote, so that it costs nothing and claims nothing. */
export function writeClosing(writer: Writer, thread: Thread, place: Place, limit: Limit): void {
  const text = `I stopped before finishing, because ${CAUSES[limit]}.`;
  const data = { ...thread.address, ...place, text, calls: 0, stopReason: limit };
  writer.createOnce(AssistantMessage, data, { id: thread.messageId(place.step) });
}
