import type { Artifact, Context, ContextView, Link, LinkOperation } from "@reactifact/core";
import { checkContext, checkView } from "../arguments.js";
import { linkKey } from "../hash.js";
import { artifactText, linkText, preview } from "../text.js";
import { type FieldChange, fieldChanges, fieldChangeText } from "./fields.js";

/** An artifact that both sides hold, with other data. */
export interface ArtifactChange {
  readonly id: string;
  readonly type: string;
  readonly before: Artifact;
  readonly after: Artifact;
  readonly fields: readonly FieldChange[];
}

/** What turns one state into another. An id whose type changed is both removed and added. */
export interface Diff {
  /** True if every list below is empty. */
  readonly identical: boolean;
  readonly added: readonly Artifact[];
  readonly removed: readonly Artifact[];
  readonly changed: readonly ArtifactChange[];
  readonly linksAdded: readonly Link[];
  readonly linksRemoved: readonly Link[];
}

type LinkDiff = Pick<Diff, "linksAdded" | "linksRemoved">;

/** Related states list most things in the same places, and those then need no lookup. */
function unlikeInPlace<T>(first: readonly T[], second: readonly T[], same: (a: T, b: T) => boolean): [T[], T[]] {
  const unlike = (list: readonly T[], other: readonly T[]): T[] =>
    list.filter((item, at) => at >= other.length || !same(item, other[at] as T));
  return [unlike(first, second), unlike(second, first)];
}

function sameArtifact(a: Artifact, b: Artifact): boolean {
  return Object.is(a.data, b.data) && a.id === b.id && a.type === b.type;
}

export function sameLink(a: Link, b: Link): boolean {
  return a.from === b.from && a.relation === b.relation && a.to === b.to;
}

/** Compares two states: versions of one context (`context.at(n)`), forks, or separate sessions. */
export function diff(before: ContextView, after: ContextView): Diff {
  checkView("diff", before);
  checkView("diff", after);
  const [earlier, later] = unlikeInPlace(before.list(), after.list(), sameArtifact);
  const ids = new Set([...later, ...earlier].map(({ id }) => id));
  return compare(before, after, ids, compareLinks(before, after));
}

/** `diff(context.at(from), context.at(to))`, at the cost of the commits between the two and not of the whole state. */
export function diffVersions(context: Context, from: number, to: number = context?.version): Diff {
  checkContext("diffVersions", context);
  const [before, after] = [context.at(from), context.at(to)];
  const ids = new Set<string>();
  const toggled = new Map<string, LinkOperation>();
  // A deletion drops links without an operation for each.
  let mayDropLinks = false;
  for (const { operations } of context.history({ after: Math.min(from, to), limit: Math.abs(to - from) })) {
    for (const operation of operations) {
      if ("id" in operation) {
        ids.add(operation.id);
        mayDropLinks ||= operation.kind === "delete";
      } else if (!toggled.delete(linkKey(operation))) toggled.set(linkKey(operation), operation);
    }
  }
  if (mayDropLinks) return compare(before, after, ids, compareLinks(before, after));
  const links = (kind: LinkOperation["kind"]): Link[] =>
    [...toggled.values()].filter((link) => link.kind === kind).map(({ kind: _, ...link }) => link);
  const [made, dropped] = [links("link"), links("unlink")];
  const [linksAdded, linksRemoved] = from < to ? [made, dropped] : [dropped, made];
  return compare(before, after, ids, { linksAdded, linksRemoved });
}

function compare(first: ContextView, second: ContextView, ids: Iterable<string>, links: LinkDiff): Diff {
  const added: Artifact[] = [];
  const removed: Artifact[] = [];
  const changed: ArtifactChange[] = [];
  for (const id of ids) {
    const [before, after] = [first.get(id), second.get(id)];
    if (before === after) continue;
    if (before && after && before.type === after.type) {
      const fields = fieldChanges(before.data, after.data);
      if (fields.length > 0) changed.push({ id, type: after.type, before, after, fields });
      continue;
    }
    if (before) removed.push(before);
    if (after) added.push(after);
  }
  const lists = { added, removed, changed, ...links };
  return { identical: Object.values(lists).every(({ length }) => length === 0), ...lists };
}

function compareLinks(before: ContextView, after: ContextView): LinkDiff {
  const [earlier, later] = unlikeInPlace(before.links(), after.links(), sameLink);
  const unmatched = new Map(earlier.map((link) => [linkKey(link), link]));
  const linksAdded = later.filter((link) => !unmatched.delete(linkKey(link)));
  return { linksAdded, linksRemoved: [...unmatched.values()] };
}

/** A diff as lines that are safe to print: `-` removed, `+` added, `~` changed. Long values are cut. */
export function formatDiff({ identical, added, removed, changed, linksAdded, linksRemoved }: Diff): string {
  if (identical) return "identical";
  return [
    ...removed.map((artifact) => `- ${artifactText(artifact)} ${preview(artifact.data)}`),
    ...added.map((artifact) => `+ ${artifactText(artifact)} ${preview(artifact.data)}`),
    ...changed.flatMap((change) => [
      `~ ${artifactText(change)}`,
      ...change.fields.map((field) => `    ${fieldChangeText(field)}`),
    ]),
    ...linksRemoved.map((link) => `- link ${linkText(link)}`),
    ...linksAdded.map((link) => `+ link ${linkText(link)}`),
  ].join("\n");
}
