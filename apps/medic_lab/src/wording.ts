import type { Answer } from "./language/stance.js";

// What the console and the page both say. The page bundles this file, so it imports only types.

export const EVIDENCE_HEADINGS: Record<Answer, string> = {
  yes: "Evidence for yes",
  no: "Evidence for no",
  mixed: "Evidence that does not settle it",
};

export function nearestOnly(lacks: readonly string[]): string {
  const why = lacks.length > 0 ? `does not mention ${lacks.join(", ")}` : "mentions the topic only in passing";
  return `Only the nearest document: it ${why}.`;
}
