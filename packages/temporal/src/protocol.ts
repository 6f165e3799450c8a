// What clients, workflows and activities tell each other. Temporal stores all of it, so later releases may add optional
// fields but must read these as they are. The workflow's sandbox loads this file: it imports only types.
import type { TurnResult } from "@reactifact/core";

/** Changing the commands that the workflow issues needs a new name, or Temporal's `patched`. */
export const WORKFLOW_TYPE = "reactifactSessionV1";
export const SUBMIT = "submit";
export const FOLLOW = "follow";
export const CANCEL = "cancel";
/** The type of a rejection that only means "not now". */
export const BUSY = "reactifact_busy";

/** Half of Temporal's limit on a payload. */
export const MAX_INPUT_BYTES = 1024 * 1024;

/** One outside write. Data is text from `stringifyData`. */
export type Write =
  | { kind: "create"; type: string; schemaVersion: number; data: string; id?: string }
  | { kind: "update"; id: string; fields: string; clear: string[] }
  | { kind: "delete"; id: string }
  | { kind: "link" | "unlink"; from: string; relation: string; to: string }
  | { kind: "answer"; id: string; value: string }
  | { kind: "discard"; agent?: string };

export interface InputRef {
  readonly id: string;
  /** Of the writes, to tell a repeated input from another under the same id. Without it, any will do. */
  readonly digest?: string;
}

/** Some writes, and the turn that follows them. */
export interface Input extends InputRef {
  readonly digest: string;
  readonly bytes: number;
  readonly writes: readonly Write[];
  readonly heartbeatTimeoutMs: number;
  /** The writes are still applied, but no agent runs. */
  isCancelled?: boolean;
}

/** How a turn ended, summed over all its attempts. */
export interface TurnSummary extends Omit<TurnResult, "dropped"> {
  /** How much work was given up. A tracer on the workers says which, and why. */
  readonly dropped: number;
  /** The context's version when the turn ended. */
  readonly version: number;
  /** The ids of the questions that wait for an answer, oldest first, as many as fit in 2,000 characters. */
  readonly questions: readonly string[];
  /** How many times a worker took the turn up. */
  readonly attempts: number;
}

export interface Failure {
  readonly code: string;
  readonly message: string;
  /** Whether the input's writes are in the session. Absent if that is unknown. */
  readonly applied?: boolean;
  readonly agent?: string;
  /** The code of the error that an agent threw. */
  readonly causeCode?: string;
}

export type Reply = { readonly result: TurnSummary } | { readonly failure: Failure };

export interface Activities {
  reactifactTurn(session: string, input: Input): Promise<Reply>;
  reactifactReply(session: string, input: InputRef): Promise<Reply>;
}

export function isOther(found: { readonly digest: string } | undefined, { digest }: InputRef): boolean {
  return found !== undefined && digest !== undefined && found.digest !== digest;
}

export function reusedId(inputId: string): Reply {
  const message = `Input ${JSON.stringify(inputId)} was already sent with other writes. Give each input its own id.`;
  return { failure: { code: "input_id_reused", message, applied: false } };
}
