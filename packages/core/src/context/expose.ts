import { needsCopy, readable } from "../artifact/seal.js";
import { mapped } from "../lists.js";
import type { ArtifactEvent, Commit, Operation, Provenance, Read } from "./commit.js";
import type { CommitRecord, Origin } from "./origin.js";
import { type Reading, readsOf } from "./reads.js";

// History as callers get it. Building and freezing wait until one asks, since most commits are never looked at.

/** The list and the trigger's entry are the caller's own; the lookups are shared with history. */
export function exposeReads(reading: Reading): readonly Read[] {
  for (let at = 0; at < reading.lookups.length; at++) Object.freeze(reading.lookups[at]);
  return readsOf(reading);
}

function frozen<T>(items: readonly T[]): readonly T[] {
  for (let at = 0; at < items.length; at++) Object.freeze(items[at]);
  return Object.freeze(items);
}

function eventOf({ eventKind, triggerId, triggerType }: Origin): ArtifactEvent | undefined {
  return (
    eventKind &&
    Object.freeze({ kind: eventKind, artifactId: triggerId as string, artifactType: triggerType as string })
  );
}

/** A run with many reads often has as many outputs, and each leads back to it. */
const MANY_READS = 16;
const longProvenance = new WeakMap<Origin, Provenance>();

export function exposeProvenance(origin: Origin): Provenance {
  const { version, author, basis, time, runId, lookups } = origin;
  const known = lookups.length >= MANY_READS ? longProvenance.get(origin) : undefined;
  if (known) return known;
  const reads = frozen(readsOf(origin));
  const provenance = Object.freeze({ version, author, basis, time, runId, event: eventOf(origin), reads });
  if (lookups.length >= MANY_READS) longProvenance.set(origin, provenance);
  return provenance;
}

/** History keeps no creation's operation, so that one is the caller's own. */
function exposeOperation(operation: Operation): Operation {
  if (operation.kind === "create")
    return needsCopy(operation.data) ? { ...operation, data: readable(operation.data) } : operation;
  if (operation.kind === "update" && (needsCopy(operation.data) || needsCopy(operation.before))) {
    return { ...operation, data: readable(operation.data), before: readable(operation.before) };
  }
  return Object.freeze(operation);
}

export function exposeCommit({ origin, operations }: CommitRecord): Commit {
  const commit = exposeNewCommit(origin, operations, eventOf(origin), frozen(readsOf(origin)));
  frozen(commit.operations);
  return Object.freeze(commit);
}

/** For a commit just made, whose event and reads have been exposed already. Tracing pays this for every run. */
export function exposeNewCommit(
  { version, author, basis, time, runId }: Origin,
  operations: readonly Operation[],
  event: Commit["event"],
  reads: readonly Read[],
): Commit {
  return { version, author, basis, time, runId, event, reads, operations: mapped(operations, exposeOperation) };
}
