import type { Artifact, Context, ContextView, Write } from "@reactifact/core";
import { fullText, headline, isRecord } from "../describe/data.js";
import { clip, grouped } from "../describe/text.js";
import type { ArtifactRow, Fields } from "./api.js";

const LONGEST_TEXT = 20_000;
const MOST_FIELDS = 200;
const staleSets = new WeakMap<ContextView, ReadonlySet<string>>();

/** For a view that is fixed at one version. */
export function staleIds(view: ContextView): ReadonlySet<string> {
  if (!staleSets.has(view)) staleSets.set(view, new Set(view.stale().map(({ id }) => id)));
  return staleSets.get(view) as ReadonlySet<string>;
}

export function rowOfWrite(view: ContextView, { artifact, commit }: Write): ArtifactRow {
  const { id, type, version, data } = artifact;
  const state = !view.get(id) ? "deleted" : staleIds(view).has(id) ? "stale" : "fresh";
  return { id, type, version, author: commit.author, headline: headline(data), state };
}

/** For an artifact that had been created by the view's version. */
export function artifactRow(context: Context, view: ContextView, { id }: Pick<Artifact, "id">): ArtifactRow {
  return rowOfWrite(view, context.lastWrite(id, view.version) as Write);
}

/** A value for the page: text without its quotes, and anything else as it would be written in code. */
export function pageText(value: unknown): string {
  const text = typeof value === "string" && value !== "" ? value : fullText(value, LONGEST_TEXT);
  return text.length > LONGEST_TEXT ? `${clip(text, LONGEST_TEXT)} (cut; \`reactifact show\` prints all)` : text;
}

export function fieldsOf(data: unknown): Fields {
  if (data === undefined) return [];
  if (!isRecord(data)) return [{ name: "value", text: pageText(data) }];
  const names = Object.keys(data);
  const fields = names.slice(0, MOST_FIELDS).map((name) => ({ name: clip(name, 200), text: pageText(data[name]) }));
  const rest = names.length - fields.length;
  return rest > 0 ? [...fields, { name: "…", text: `and ${grouped(rest)} more fields` }] : fields;
}
