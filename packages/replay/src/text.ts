import { canonicalText, type Link, printable } from "@reactifact/core";

const PREVIEW_LENGTH = 120;

function excerpt(text: string, start: number): string {
  const end = start + PREVIEW_LENGTH;
  return `${start > 0 ? "…" : ""}${printable(text.slice(start, end))}${end < text.length ? "…" : ""}`;
}

function textOf(value: unknown): string {
  return value === undefined ? "nothing" : canonicalText(value);
}

/** The start of a value, on one line. */
export function preview(value: unknown): string {
  return excerpt(textOf(value), 0);
}

export function sharedPrefixLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** Two values, each on one line, cut so that their first difference shows. */
export function previewPair(before: unknown, after: unknown): [string, string] {
  const [a, b] = [textOf(before), textOf(after)];
  const shared = sharedPrefixLength(a, b);
  const start = Math.max(a.length, b.length) > PREVIEW_LENGTH && shared > 60 ? shared - 40 : 0;
  return [excerpt(a, start), excerpt(b, start)];
}

export function artifactText({ type, id }: { readonly type: string; readonly id: string }): string {
  return printable(`${type} ${JSON.stringify(id)}`);
}

export function linkText({ from, relation, to }: Link): string {
  return printable(`${JSON.stringify(from)} -${relation}-> ${JSON.stringify(to)}`);
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
