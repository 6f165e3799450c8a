import type { Cause } from "./agenda.js";
import { capture, captureHistory, type Image, restore, restoreFloor, restoreStaleMarks } from "./image.js";
import type { Ledger } from "./ledger.js";
import type { Slot } from "./slot.js";

/** Fills the empty `fork` with `source` as it was at a version. */
export function copyInto(fork: Ledger, source: Ledger, version: number): void {
  if (version === source.version) restore(fork, capture(source, source.floor));
  else copyPast(fork, source, version);
  for (const { definition } of source.artifacts.tables.values()) if (definition) fork.artifacts.register(definition);
}

/**
 * History does not keep what was pending, so it is worked out: the events since the last generation began, and the
 * older events whose runs committed later or are waiting still.
 */
function copyPast(fork: Ledger, source: Ledger, version: number): void {
  const image = captureHistory(source, source.floor, version);
  const drainedAt = image.commits.findLast(({ provenance }) => provenance.runId !== undefined)?.provenance.basis;
  const drained = new Map<string, Cause>();
  restoreFloor(fork, image);
  for (const record of image.commits) {
    fork.apply(record);
    if (fork.version !== drainedAt) continue;
    for (const cause of fork.agenda.events) drained.set(cause.id, cause);
    fork.agenda.replaceEvents([]);
  }
  // A mark that was declared since the last generation began has its event still to come.
  const isSettled = ([id, staleIn]: Image["stale"][number]): boolean =>
    staleIn <= (drainedAt ?? source.floor) || fork.artifacts.live(id)?.head.staleIn !== 0;
  const declared = image.stale.filter((mark) => !isSettled(mark)).map(([id]) => (fork.artifacts.live(id) as Slot).head);
  restoreStaleMarks(fork, { ...image, stale: image.stale.filter(isSettled) });
  fork.markStale(declared);

  const later = source.commits.slice(version - source.floor).map(({ provenance }) => provenance);
  const waiting = source.agenda.allWork().map(({ agent, runId }) => ({ author: agent, runId }));
  for (const { author, runId } of [...later, ...waiting]) {
    const cause = runId === undefined ? undefined : drained.get(runId.slice(author.length + 1));
    if (cause) cause.only = [...(cause.only ?? []), author];
  }
  fork.agenda.replaceEvents([...[...drained.values()].filter(({ only }) => only), ...fork.agenda.events]);
}
