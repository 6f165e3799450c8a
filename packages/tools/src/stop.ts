import type { Context, Pending } from "@reactifact/core";
import {
  closeCall,
  interrupted,
  type Limit,
  notRun,
  placeOf,
  type Writer,
  withdrawQuestions,
  writeClosing,
} from "./closing.js";
import { currentPosition } from "./reply.js";
import { type Address, approvalId, Thread } from "./thread.js";

function writerOf(context: Context): Writer {
  return {
    createOnce: (type, data, { id }) => context.get(id) ?? context.create(type, data, { id }),
    delete: (id) => context.delete(id),
  };
}

const idsOf = (entries: readonly Pending[]): Set<string> => new Set(entries.map(({ event }) => event.artifactId));

/** Ends a request from outside, between turns: the one way to do so once the runtime will start no further run. */
export function stopConversation(context: Context, address: Address, limit: Limit): void {
  const thread = new Thread(context, address);
  const { step, last, unread } = currentPosition(thread);
  if (!last?.data.calls && unread.length === 0) return;

  const open = thread.openCallsOf(last);
  const dueId = thread.dueId(step + 1);
  const triggers = new Set([dueId, ...unread, ...open.flatMap(({ id }) => [id, approvalId(id)])]);
  const isOwnWork = ({ agent, event }: Pending): boolean =>
    triggers.has(event.artifactId) && ["inbox", "model", "tools"].some((part) => agent === `${address.agent}.${part}`);
  const begun = idsOf(context.pending().filter(isOwnWork));
  // A call that finished in a generation that did not commit keeps its result, which lands in the next turn.
  const isFinishedCall = ({ agent, held }: Pending): boolean => held === true && agent === `${address.agent}.tools`;
  context.discardPending((pending) => isOwnWork(pending) && !isFinishedCall(pending));
  const finished = idsOf(context.pending().filter(isFinishedCall));

  const writer = writerOf(context);
  for (const call of open) {
    const isIn = (ids: Set<string>): boolean => ids.has(call.id) || ids.has(approvalId(call.id));
    if (!isIn(finished)) closeCall(writer, call, isIn(begun) ? interrupted(limit) : notRun(limit));
  }
  withdrawQuestions(writer, thread, open);
  if (context.get(dueId)) context.delete(dueId);
  writeClosing(writer, thread, placeOf(step + 1, last?.data, unread), limit);
}
