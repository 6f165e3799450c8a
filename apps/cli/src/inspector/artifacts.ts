import { type Artifact, type ContextView, canonicalText, equalData, type Write } from "@reactifact/core";
import { summarise } from "../describe/commit.js";
import { isRecord } from "../describe/data.js";
import type { Input, Output, VersionRow } from "./api.js";
import { pageAt } from "./paging.js";
import { artifactRow, fieldsOf, rowOfWrite, staleIds } from "./rows.js";
import type { SessionIndex } from "./session-index.js";
import { staleBecause } from "./staleness.js";

const LIST_SIZE = 50;
const PANEL_SIZE = 10;
const searchTexts = new WeakMap<Artifact, string>();

function mentions(artifact: Artifact, needle: string): boolean {
  let text = searchTexts.get(artifact);
  if (text === undefined) {
    text = canonicalText([artifact.id, artifact.type, artifact.data]).toLowerCase();
    searchTexts.set(artifact, text);
  }
  return text.includes(needle);
}

function matching(view: ContextView, { type, search = "", onlyStale }: Input<"artifacts">): readonly Artifact[] {
  // Escaped as the text that it is looked for in.
  const needle = JSON.stringify(search.trim().toLowerCase()).slice(1, -1);
  const listed = onlyStale ? view.list(type).filter(({ id }) => staleIds(view).has(id)) : view.list(type);
  return needle ? listed.filter((artifact) => mentions(artifact, needle)) : listed;
}

export function listArtifacts(index: SessionIndex, input: Input<"artifacts">): Output<"artifacts"> {
  const view = index.viewAt(input.at);
  return {
    ...pageAt(matching(view, input), input.offset, LIST_SIZE, (artifact) => artifactRow(index.context, view, artifact)),
    types: view.types().map((type) => [type, view.count(type)]),
  };
}

export function showArtifact(index: SessionIndex, { id, at }: Input<"artifact">): Output<"artifact"> {
  const view = index.viewAt(at);
  const write = index.context.lastWrite(id, view.version);
  if (!write) return null;
  const row = rowOfWrite(view, write);
  const because = row.state === "stale" ? staleBecause(index, view, write) : undefined;
  return { ...row, fields: fieldsOf(write.artifact.data), staleBecause: because };
}

export function listLinks(index: SessionIndex, { id, at, offset }: Input<"links">): Output<"links"> {
  const view = index.viewAt(at);
  const links = index.linksOf(view, id).flatMap((group) => group.artifacts.map((other) => ({ group, other })));
  return pageAt(links, offset, PANEL_SIZE, ({ group: { direction, relation }, other }) => ({
    direction,
    relation,
    other: artifactRow(index.context, view, other),
  }));
}

function changedFields(before: unknown, after: unknown): string[] {
  if (!isRecord(before) || !isRecord(after)) return [];
  return Object.keys({ ...before, ...after }).filter((name) => !equalData(before[name], after[name]));
}

/** Newest first, and all of them whichever version is on show. */
export function listVersions(index: SessionIndex, { id, offset }: Input<"versions">): Output<"versions"> {
  const writes = index.context.versions(id);
  const places = writes.map((_, at) => writes.length - 1 - at);
  return pageAt(places, offset, PANEL_SIZE, (at): VersionRow => {
    const { artifact, commit } = writes[at] as Write;
    const before = writes[at - 1]?.artifact;
    const changed = before ? summarise(changedFields(before.data, artifact.data)) : "";
    const summary = artifact.version === 1 ? "created it" : `changed ${changed || "it"}`;
    return {
      artifactVersion: artifact.version,
      version: commit.version,
      author: commit.author,
      time: commit.time,
      summary,
    };
  });
}
