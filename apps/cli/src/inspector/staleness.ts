import type { Commit, ContextView, Operation, Read, Write } from "@reactifact/core";
import { describeRead } from "../describe/commit.js";
import type { SessionIndex } from "./session-index.js";

/** Whether an operation is of the sort that outdates a lookup. */
function touches(operation: Operation, read: Read): boolean {
  if (operation.kind === "renew") return false;
  if ("id" in operation) {
    if (read.kind === "artifact") return read.id === operation.id;
    if (read.kind === "key") return read.ids.includes(operation.id);
    return read.kind === "list" && (read.type ?? operation.type) === operation.type;
  }
  if (read.kind !== "links") return read.kind === "all_links";
  const end = read.direction === "out" ? operation.from : operation.to;
  return end === read.id && (read.relation ?? operation.relation) === operation.relation;
}

function writes(commit: Commit, id: string): boolean {
  return commit.operations.some((operation) => "id" in operation && operation.id === id);
}

/** The first change to something that a stale artifact's writer read. Core keeps the mark, and not its cause. */
export function staleBecause(index: SessionIndex, view: ContextView, { artifact, commit }: Write): string | undefined {
  const upTo = (after: number): Commit[] => {
    const { oldestVersion } = index.context;
    return index.commits.slice(Math.max(after - oldestVersion, 0), view.version - oldestVersion);
  };
  // A later write of equal data renews the reads, and makes no version.
  const writer = upTo(commit.version).findLast((later) => writes(later, artifact.id)) ?? commit;
  for (const later of upTo(writer.basis)) {
    if (later.version === writer.version) continue;
    const others = later.operations.filter((operation) => !("id" in operation) || operation.id !== artifact.id);
    const read = writer.reads.find((lookup) => others.some((operation) => touches(operation, lookup)));
    if (read)
      return `${writer.author} read ${describeRead(read)}, which ${later.author} changed in commit ${later.version}.`;
  }
  return undefined;
}
