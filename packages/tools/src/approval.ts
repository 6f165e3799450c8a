import { equalData, type Question, type QuestionArtifact } from "@reactifact/core";
import type { CallArtifact } from "./artifacts.js";
import type { Verdict } from "./closing.js";
import { toJsonText, visible } from "./text.js";

/** The `kind` of the questions that tool agents ask. */
export const TOOL_APPROVAL = "tool_approval";

/** A call that waits for a person. Pass its `id` to `context.answer` with true or false. */
export interface Approval {
  /** The id of its `PendingQuestion`. */
  readonly id: string;
  /** Names the tool and shows all of its arguments. */
  readonly question: string;
  readonly tool: string;
  readonly arguments: unknown;
}

/** Shows the arguments as the tool would get them, after the schema's defaults and transforms. */
export function questionFor({ data }: CallArtifact, input: unknown): Question {
  const { agent, conversation, tool } = data;
  const shown = toJsonText(input);
  return {
    kind: TOOL_APPROVAL,
    question: `Run ${tool} with ${visible(shown)}?`,
    options: [true, false],
    notes: { agent, conversation, tool, arguments: JSON.parse(shown) },
  };
}

export function approvalOf({ id, data }: QuestionArtifact, call: CallArtifact): Approval {
  const notes = data.notes as { readonly arguments?: unknown } | undefined;
  return { id, question: data.question, tool: call.data.tool, arguments: notes?.arguments };
}

export const DENIED: Verdict = { outcome: "denied", text: "Not run: a person declined this call." };

export const CHANGED: Verdict = {
  outcome: "not_run",
  text: "Not run: its arguments are no longer the ones that were approved.",
};

/** The question, the call or the tool's schema may each have changed since it was asked. */
export function shows({ data }: QuestionArtifact, call: CallArtifact, input: unknown): boolean {
  const { question, notes } = questionFor(call, input);
  return data.question === question && equalData(data.notes, notes);
}
