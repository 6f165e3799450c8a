import { type ArtifactOf, defineArtifact } from "@reactifact/core";
import { z } from "zod";

export const DEFAULT_CONVERSATION = "main";

const address = { agent: z.string(), conversation: z.string() };
/** Assistant messages are numbered from 1, and a call or result has the number of the message that made the call. */
const step = z.int().min(1);
const ids = z.array(z.string());

const stopReason: z.ZodType<StopReason, StopReason> = z.enum([
  "steps",
  "tool_calls",
  "tokens",
  "time",
  "length",
  "refusal",
  "stopped",
]);
/** Why an answer is not the whole of what was asked for. */
export type StopReason = "steps" | "tool_calls" | "tokens" | "time" | "length" | "refusal" | "stopped";

const outcome: z.ZodType<CallOutcome, CallOutcome> = z.enum(["ok", "error", "denied", "not_run", "interrupted"]);
/** What became of a call. An `interrupted` one may have taken effect. */
export type CallOutcome = "ok" | "error" | "denied" | "not_run" | "interrupted";

/** A message for the tool agent named `agent`. Outside code and other agents may both create one. */
export const UserMessage = defineArtifact(
  "UserMessage",
  z.object({ agent: z.string(), conversation: z.string().default(DEFAULT_CONVERSATION), text: z.string() }),
);

/** What the model said in one step. With no `calls`, it is the answer. */
export const AssistantMessage = defineArtifact(
  "AssistantMessage",
  z.object({
    ...address,
    step,
    /** The step that last took in a user's message. */
    firstStep: step,
    /** The user messages that this step took in. */
    userMessages: ids,
    text: z.string(),
    calls: z.int().min(0),
    stopReason: stopReason.optional(),
    providerData: z.record(z.string(), z.unknown()).optional(),
  }),
);

/** A call that the model asked for, with its arguments as the model gave them. */
export const ToolCall = defineArtifact(
  "ToolCall",
  z.object({
    ...address,
    step,
    callId: z.string(),
    tool: z.string(),
    arguments: z.unknown().optional(),
    argumentsError: z.string().optional(),
  }),
);

/** What the model is told of a call. */
export const ToolResult = defineArtifact(
  "ToolResult",
  z.object({ ...address, step, tool: z.string(), outcome, text: z.string(), stopReason: stopReason.optional() }),
);

/** The one artifact of a conversation that changes: a recent step, and the user messages that came after it. */
export const Inbox = defineArtifact("ChatInbox", z.object({ step: z.int().min(0), userMessages: ids }));

/**
 * Asks the model for a step, which deletes it. If the inbox woke the model instead, each message would have read the
 * inbox, and would go stale with the next.
 */
export const StepDue = defineArtifact("ChatStepDue", z.object({ ...address, step, userMessages: ids }));

export type UserArtifact = ArtifactOf<typeof UserMessage>;
export type AssistantArtifact = ArtifactOf<typeof AssistantMessage>;
export type CallArtifact = ArtifactOf<typeof ToolCall>;
export type ResultArtifact = ArtifactOf<typeof ToolResult>;
