import { createHash } from "node:crypto";
import { type ContextView, canonicalText, type Link } from "@reactifact/core";
import { checkView } from "./arguments.js";

/** Users store hashes, so the text that is hashed must never change under this label. */
const LABEL = "reactifact-context-1\n";
const CHUNK_LENGTH = 1 << 16;

export function linkKey({ from, relation, to }: Link): string {
  return JSON.stringify([from, relation, to]);
}

/**
 * The SHA-256, in hex, of every live artifact's id, type and data, and of every link. Times, version numbers and the
 * order of writes play no part, so two hashes are equal exactly when `diff` finds nothing.
 */
export function contextHash(context: ContextView): string {
  checkView("contextHash", context);
  const hash = createHash("sha256");
  let chunk = LABEL;
  const add = (line: string): void => {
    chunk += `${line}\n`;
    if (chunk.length < CHUNK_LENGTH) return;
    hash.update(chunk);
    chunk = "";
  };
  for (const { id, type, data } of context.list().toSorted((a, b) => (a.id < b.id ? -1 : 1))) {
    add(`artifact ${JSON.stringify(id)} ${JSON.stringify(type)} ${canonicalText(data)}`);
  }
  for (const key of context.links().map(linkKey).sort()) add(`link ${key}`);
  return hash.update(chunk).digest("hex");
}
