import { equalData, printable } from "@reactifact/core";
import { previewPair } from "../text.js";

/** One value that differs. `before` is undefined if it was added, and `after` if it was removed. */
export interface FieldChange {
  /** The keys and indexes that lead to it. */
  readonly path: readonly (string | number)[];
  /** The path as text, such as `items[2].name`. Empty if the whole value differs. */
  readonly field: string;
  readonly before: unknown;
  readonly after: unknown;
}

export type Fields = Readonly<Record<string, unknown>>;

export function isFields(value: unknown): value is Fields {
  return Object.prototype.toString.call(value) === "[object Object]";
}

export function own(fields: Fields, key: string): unknown {
  return Object.hasOwn(fields, key) ? fields[key] : undefined;
}

function pathText(path: FieldChange["path"]): string {
  const step = (key: string | number, at: number): string =>
    typeof key === "string" && /^[A-Za-z_$][\w$]*$/.test(key) ? `${at ? "." : ""}${key}` : `[${JSON.stringify(key)}]`;
  return path.map(step).join("");
}

/** Objects are compared by key and arrays by index; anything else is one value. */
export function fieldChanges(first: unknown, second: unknown): FieldChange[] {
  const changes: FieldChange[] = [];
  const path: (string | number)[] = [];
  const descend = (key: string | number, before: unknown, after: unknown): void => {
    if (Object.is(before, after)) return;
    path.push(key);
    compare(before, after);
    path.pop();
  };
  const compare = (before: unknown, after: unknown): void => {
    if (Array.isArray(before) && Array.isArray(after)) {
      for (let at = 0; at < Math.max(before.length, after.length); at++) descend(at, before[at], after[at]);
    } else if (isFields(before) && isFields(after)) {
      for (const key of Object.keys(before)) descend(key, before[key], own(after, key));
      for (const key of Object.keys(after)) if (!Object.hasOwn(before, key)) descend(key, undefined, after[key]);
    } else if (!equalData(before, after)) {
      changes.push({ path: [...path], field: pathText(path), before, after });
    }
  };
  compare(first, second);
  return changes;
}

export function fieldChangeText({ field, before, after }: FieldChange): string {
  return `${printable(field) || "data"}: ${previewPair(before, after).join(" -> ")}`;
}
