import type { Artifact, Commit } from "@reactifact/core";
import { type Diff, diffVersions, type FieldChange } from "@reactifact/replay";
import { summariseOperations, summariseReads } from "../describe/commit.js";
import { fullText, isRecord } from "../describe/data.js";
import { clip } from "../describe/text.js";
import type { ChangeRow, CommitRow, Input, Output } from "./api.js";
import { pageAt } from "./paging.js";
import type { SessionIndex } from "./session-index.js";

const COMMITS_ON_A_PAGE = 50;
const CHANGES_ON_A_PAGE = 25;
const FIELDS_SHOWN = 40;
const LONGEST_VALUE = 2000;

type Change = Pick<FieldChange, "field"> & Partial<Pick<FieldChange, "before" | "after">>;

function commitRow({ version, author, time, operations }: Commit): CommitRow {
  return { version, author, time, summary: summariseOperations(operations) };
}

function side(value: unknown): string | undefined {
  return value === undefined ? undefined : clip(fullText(value, LONGEST_VALUE), LONGEST_VALUE);
}

function everyField({ data }: Artifact, as: "before" | "after"): Change[] {
  const entries: [string, unknown][] = isRecord(data) ? Object.entries(data) : [["", data]];
  return entries.map(([field, value]) => ({ field, [as]: value }));
}

function artifactChange(
  kind: "create" | "update" | "delete",
  { id, type }: Pick<Artifact, "id" | "type">,
  changes: readonly Change[],
): ChangeRow {
  const fields = changes
    .slice(0, FIELDS_SHOWN)
    .map(({ field, before, after }) => ({ path: field, before: side(before), after: side(after) }));
  return { kind, id, type, fields, fieldsLeftOut: changes.length - fields.length };
}

/** Each row is built only if it is on the page. */
function changeRows({ added, changed, removed, linksAdded, linksRemoved }: Diff): (() => ChangeRow)[] {
  return [
    ...added.map((artifact) => () => artifactChange("create", artifact, everyField(artifact, "after"))),
    ...changed.map((change) => () => artifactChange("update", change, change.fields)),
    ...removed.map((artifact) => () => artifactChange("delete", artifact, everyField(artifact, "before"))),
    ...linksAdded.map((link) => (): ChangeRow => ({ kind: "link", ...link })),
    ...linksRemoved.map((link) => (): ChangeRow => ({ kind: "unlink", ...link })),
  ];
}

/** Without an offset, the page that holds the version on show. */
export function listCommits({ commits, context }: SessionIndex, { at, offset }: Input<"commits">): Output<"commits"> {
  return pageAt(commits, offset ?? (at ?? context.version) - context.oldestVersion - 1, COMMITS_ON_A_PAGE, commitRow);
}

export function showCommit(index: SessionIndex, { at, offset }: Input<"commit">): Output<"commit"> {
  const commit = index.commitAt(index.viewAt(at).version);
  if (!commit) return null;
  const rows = changeRows(diffVersions(index.context, commit.version - 1, commit.version));
  const changes = pageAt(rows, offset, CHANGES_ON_A_PAGE, (build) => build());
  return { ...commitRow(commit), event: commit.event, reads: summariseReads(commit.reads), changes };
}
