import { type ContextView, PendingQuestion, type QuestionArtifact } from "@reactifact/core";
import {
  type AssistantArtifact,
  AssistantMessage,
  type CallArtifact,
  Inbox,
  type ResultArtifact,
  ToolCall,
  ToolResult,
  type UserArtifact,
  UserMessage,
} from "./artifacts.js";

export interface Address {
  readonly agent: string;
  readonly conversation: string;
}

/** The last step, and the user messages that no step has taken in. */
export interface Position {
  readonly step: number;
  readonly last: AssistantArtifact | undefined;
  readonly unread: readonly string[];
  /** Taken in since the inbox was last written. */
  readonly read: ReadonlySet<string>;
}

const APPROVAL_SUFFIX = "/approval";

export const resultId = (callId: string): string => `${callId}/result`;
export const approvalId = (callId: string): string => callId + APPROVAL_SUFFIX;
export const callIdOfApproval = (id: string): string => id.slice(0, -APPROVAL_SUFFIX.length);

const segment = (name: string): string => name.replace(/[%/]/g, encodeURIComponent);

/** One conversation in a view. Its artifacts have ids that follow from their place, so nothing here lists a type. */
export class Thread {
  readonly address: Address;
  /** Also the id of its inbox. */
  readonly id: string;

  constructor(
    readonly view: ContextView,
    { agent, conversation }: Address,
  ) {
    this.address = { agent, conversation };
    this.id = `${segment(agent)}/${segment(conversation)}`;
  }

  messageId(step: number): string {
    return `${this.id}/${step}`;
  }

  dueId(step: number): string {
    return `${this.id}/${step}/due`;
  }

  callId(step: number, index: number): string {
    return `${this.id}/${step}/${index + 1}`;
  }

  message(step: number): AssistantArtifact | undefined {
    return step < 1 ? undefined : this.view.get(this.messageId(step), AssistantMessage);
  }

  userMessages(ids: readonly string[]): UserArtifact[] {
    return ids.flatMap((id) => this.view.get(id, UserMessage) ?? []);
  }

  callsOf(message: AssistantArtifact | undefined): CallArtifact[] {
    if (!message) return [];
    const { step, calls } = message.data;
    return Array.from({ length: calls }, (_, index) => this.callId(step, index)).flatMap(
      (id) => this.view.get(id, ToolCall) ?? [],
    );
  }

  openCallsOf(message: AssistantArtifact | undefined): CallArtifact[] {
    return this.callsOf(message).filter((call) => !this.resultOf(call));
  }

  resultOf(call: CallArtifact): ResultArtifact | undefined {
    return this.view.get(resultId(call.id), ToolResult);
  }

  openQuestionOf(call: CallArtifact): QuestionArtifact | undefined {
    const question = this.view.get(approvalId(call.id), PendingQuestion);
    return question?.data.answered ? undefined : question;
  }

  /** Whether the conversation has gone past a step, after which its calls must not start. */
  hasLeft(step: number): boolean {
    return Boolean(this.view.get(this.dueId(step + 1)) ?? this.message(step + 1));
  }

  position(): Position {
    const inbox = this.view.get(this.id, Inbox)?.data;
    const read = new Set<string>();
    let step = inbox?.step ?? 0;
    for (let next = this.message(step + 1); next; next = this.message(++step + 1)) {
      for (const id of next.data.userMessages) read.add(id);
    }
    const unread = inbox?.userMessages.filter((id) => !read.has(id)) ?? [];
    return { step, last: this.message(step), unread, read };
  }
}
