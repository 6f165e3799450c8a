import type { Context, ContextView, Message, Pending } from "@reactifact/core";
import { type Approval, approvalOf } from "./approval.js";
import { type CallArtifact, type CallOutcome, type StopReason, UserMessage } from "./artifacts.js";
import type { Verdict } from "./closing.js";
import { exchange, userTurns } from "./history.js";
import { toJsonText, visible } from "./text.js";
import type { Position, Thread } from "./thread.js";

/** A call that has no result from its tool. */
export interface UndoneCall {
  readonly tool: string;
  readonly arguments: unknown;
  /** Whether it was cut off while running, and so may have taken effect. */
  readonly interrupted: boolean;
}

/** Where a conversation stands. */
export interface Reply {
  /** `stopped` is final. `unfinished` is not: the next turn carries on. `empty` means that nothing has been sent. */
  readonly status: "answered" | "needs_approval" | "stopped" | "unfinished" | "empty";
  /** The answer. When there is none, it says so, and what was left undone. */
  readonly text: string;
  readonly stopReason?: StopReason;
  readonly approvals: readonly Approval[];
  readonly undone: readonly UndoneCall[];
  /** The assistant message behind it, to pass to `why`. */
  readonly messageId?: string;
}

const SHOWN_CALLS = 10;
const SHOWN_CHARS = 200;
const NOT_YET: Verdict = { outcome: "not_run", text: "No result yet." };

/** The id of the user message that a pending entry is about to bring into this conversation, if it is. */
function arrivingMessage(thread: Thread, { agent: worker, event }: Pending): string | undefined {
  const { agent, conversation } = thread.address;
  if (event.kind !== "created" || (worker !== undefined && worker !== `${agent}.inbox`)) return undefined;
  const message = thread.view.get(event.artifactId, UserMessage);
  return message?.data.agent === agent && message.data.conversation === conversation ? message.id : undefined;
}

/** Also counts messages that no turn has seen yet, so that an old answer is never taken for theirs. */
export function currentPosition(thread: Thread): Position {
  const position = thread.position();
  const view: ContextView & Partial<Pick<Context, "pending">> = thread.view;
  const arriving = view.pending?.().flatMap((pending) => arrivingMessage(thread, pending) ?? []) ?? [];
  return { ...position, unread: [...position.unread, ...arriving.filter((id) => !position.read.has(id))] };
}

export function replyOf(thread: Thread): Reply {
  const { step, last, unread } = currentPosition(thread);
  const none = { approvals: [], undone: [] };
  if (!last && unread.length === 0) return { status: "empty", text: "", ...none };

  if (last && last.data.calls === 0 && unread.length === 0) {
    const { text, stopReason } = last.data;
    if (!stopReason) return { status: "answered", text, ...none, messageId: last.id };
    const undone = undoneOf(thread, thread.callsOf(thread.message(step - 1)), "interrupted");
    return { status: "stopped", text: text + describe(undone), stopReason, ...none, undone, messageId: last.id };
  }

  const open = thread.openCallsOf(last);
  const approvals = open.flatMap((call) => {
    const question = thread.openQuestionOf(call);
    return question ? [approvalOf(question, call)] : [];
  });
  const undone = undoneOf(thread, open, "not_run");
  if (last && unread.length === 0 && approvals.length > 0 && approvals.length === open.length) {
    const text = [last.data.text, ...approvals.map(({ question }) => question)].filter(Boolean).join("\n");
    return { status: "needs_approval", text, approvals, undone, messageId: last.id };
  }
  const text = `I have not finished, and will carry on in the next turn.${describe(undone)}`;
  return { status: "unfinished", text, approvals: unread.length === 0 ? approvals : [], undone };
}

function undoneOf(thread: Thread, calls: readonly CallArtifact[], missing: CallOutcome): UndoneCall[] {
  return calls.flatMap((call) => {
    const outcome = thread.resultOf(call)?.data.outcome ?? missing;
    if (outcome !== "not_run" && outcome !== "interrupted") return [];
    return [{ tool: call.data.tool, arguments: call.data.arguments, interrupted: outcome === "interrupted" }];
  });
}

function describe(undone: readonly UndoneCall[]): string {
  const lines = undone.slice(0, SHOWN_CALLS).map(({ tool, arguments: given, interrupted }) => {
    const whole = visible(`${tool} ${toJsonText(given ?? {})}`);
    const shown = whole.length > SHOWN_CHARS ? `${whole.slice(0, SHOWN_CHARS)}…` : whole;
    return `\n- ${shown}${interrupted ? " (interrupted; it may have taken effect)" : ""}`;
  });
  if (undone.length > SHOWN_CALLS) lines.push(`\n- and ${undone.length - SHOWN_CALLS} more`);
  return undone.length > 0 ? ` Left undone:${lines.join("")}` : "";
}

export function transcriptOf(thread: Thread): Message[] {
  const { step, unread } = currentPosition(thread);
  const steps = Array.from({ length: step }, (_, index) => thread.message(index + 1)).flatMap((message) =>
    message ? [...userTurns(thread, message.data.userMessages), ...exchange(thread, message, NOT_YET)] : [],
  );
  return [...steps, ...userTurns(thread, unread)];
}
