import { needsCopy, readable } from "../artifact/seal.js";
import type { Commit, CommitRecord, Operation, Provenance, Read } from "./commit.js";

// History as callers get it. Freezing waits until one asks, since most commits are never looked at.

export function exposeReads(reads: readonly Read[]): readonly Read[] {
  for (const read of reads) Object.freeze(read);
  return Object.freeze(reads);
}

export function exposeProvenance({ version, author, basis, time, runId, event, reads }: Provenance): Provenance {
  return Object.freeze({ version, author, basis, time, runId, event: Object.freeze(event), reads: exposeReads(reads) });
}

function exposeOperation(operation: Operation): Operation {
  if (operation.kind === "update" && (needsCopy(operation.data) || needsCopy(operation.before))) {
    return Object.freeze({ ...operation, data: readable(operation.data), before: readable(operation.before) });
  }
  if (operation.kind === "create" && needsCopy(operation.data)) {
    return Object.freeze({ ...operation, data: readable(operation.data) });
  }
  return Object.freeze(operation);
}

export function exposeCommit({ provenance, operations }: CommitRecord): Commit {
  return Object.freeze({ ...exposeProvenance(provenance), operations: Object.freeze(operations.map(exposeOperation)) });
}

/** The same for a commit just made, whose event and reads have been exposed already. Tracing pays this for every run. */
export function exposeNewCommit(record: CommitRecord, event: Commit["event"], reads: readonly Read[]): Commit {
  const { version, author, basis, time, runId } = record.provenance;
  return { version, author, basis, time, runId, event, reads, operations: record.operations.map(exposeOperation) };
}
