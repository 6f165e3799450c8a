import type { ContextView } from "@reactifact/core";
import type { Answer } from "../language/stance.js";
import type { Match } from "../library.js";
import { Evidence, type EvidenceData, Question, Reading } from "./artifacts.js";

export function hypothesisId(answer: Answer): string {
  return `hypothesis:${answer}`;
}

export function questionIn(context: ContextView): string {
  return context.latest(Question)?.data.text ?? "";
}

export function evidenceIn(context: ContextView): EvidenceData[] {
  return context.list(Evidence).map(({ data }) => data);
}

/** The matches that have been read fewer than `depth` times and are not used up: each once, the least read first. */
export function stillToRead(context: ContextView, matches: readonly Match[], depth: number): Match[] {
  const times = new Map<string, number>();
  for (const { data } of context.list(Reading)) {
    times.set(data.document, data.outcome === "nothing" ? Infinity : (times.get(data.document) ?? 0) + 1);
  }
  const timesRead = ({ document }: Match): number => times.get(document.id) ?? 0;
  return matches
    .filter((match, at) => matches.findIndex(({ document }) => document === match.document) === at)
    .filter((match) => timesRead(match) < depth)
    .sort((a, b) => timesRead(a) - timesRead(b));
}
