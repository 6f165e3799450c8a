import type { Commit, ContextView, Operation, Read, Write } from "@reactifact/core";
import { describeRead } from "../describe/commit.js";
import type { SessionIndex } from "./session-index.js";

// A lookup and an operation that outdates it share a topic, so that matching costs their sum and not their product.
const topic = (...parts: (string | undefined)[]): string => JSON.stringify(parts);

function topicsOfRead(read: Read): string[] {
  switch (read.kind) {
    case "artifact":
      return [topic("id", read.id)];
    case "key":
      return read.ids.map((id) => topic("id", id));
    case "list":
      return [topic("type", read.type)];
    case "links":
      return [topic(read.direction, read.id, read.relation)];
    case "all_links":
      return [topic("links")];
  }
}

function topicsOfOperation(operation: Operation): string[] {
  if (operation.kind === "renew") return [];
  if ("id" in operation) return [topic("id", operation.id), topic("type", operation.type), topic("type", undefined)];
  const { from, to } = operation;
  const ends = [operation.relation, undefined].flatMap((relation) => [
    topic("out", from, relation),
    topic("in", to, relation),
  ]);
  return [...ends, topic("links")];
}

/** The first change to something that a stale artifact's writer read. Core keeps the mark, and not its cause. */
export function staleBecause(index: SessionIndex, view: ContextView, { artifact, commit }: Write): string | undefined {
  const { oldestVersion } = index.context;
  const since = (version: number): Commit[] =>
    index.commits.slice(Math.max(version - oldestVersion, 0), view.version - oldestVersion);
  const isOwn = (operation: Operation): boolean => "id" in operation && operation.id === artifact.id;
  // A later write of equal data renews the reads, and makes no version.
  const writer = since(commit.version).findLast(({ operations }) => operations.some(isOwn)) ?? commit;
  const reads = new Map(writer.reads.flatMap((read) => topicsOfRead(read).map((name) => [name, read] as const)));
  for (const { version, author, runId, operations } of since(writer.basis)) {
    if (version === writer.version) continue;
    const changed = operations.filter((operation) => !isOwn(operation)).flatMap(topicsOfOperation);
    const read = reads.get(changed.find((name) => reads.has(name)) ?? "");
    const by = runId === undefined ? "an outside write" : author;
    if (read) return `${writer.author} read ${describeRead(read)}, which ${by} changed in commit ${version}.`;
  }
  return undefined;
}
