import type { ContextView } from "@reactifact/core";
import type { Answer } from "../language/stance.js";
import { counted } from "../language/words.js";
import type { Library, Match } from "../library.js";
import type { Finding } from "./analyst.js";
import { type AssessmentData, Evidence, type EvidenceData, Reading } from "./artifacts.js";
import { evidenceIn, hypothesisId, questionIn, stillToRead } from "./lookups.js";

/** An answer is the verdict only with this many times the weight of its rival. */
const CLEAR_LEAD = 2;
const INDIRECT_WEIGHT = 0.25;

const rounded = (value: number): number => Math.round(value * 1000) / 1000;

/** A document's later quotes count 1/4, 1/9 and so on, so that together they never outvote its main finding. */
export function weightOf({ lacks }: Finding, { coverage }: Match, quoted: readonly EvidenceData[]): number {
  return Math.max(0.001, rounded((coverage * (lacks ? INDIRECT_WEIGHT : 1)) / (quoted.length + 1) ** 2));
}

/** Each hypothesis's share of the weight of all the evidence. It can be read at any moment, not only after a round. */
export function scoresIn(context: ContextView): Record<Answer, number> {
  const total = evidenceIn(context).reduce((sum, { weight }) => sum + weight, 0);
  const score = (answer: Answer): number => {
    if (total === 0) return 0;
    const supporting = context.incoming(hypothesisId(answer), "supports").filter(Evidence.is);
    return rounded(supporting.reduce((sum, { data }) => sum + data.weight, 0) / total);
  };
  return { yes: score("yes"), mixed: score("mixed"), no: score("no") };
}

export function assess(context: ContextView, library: Library): AssessmentData {
  const scores = scoresIn(context);
  const leads = (answer: number, rival: number): boolean => answer > scores.mixed && answer >= CLEAR_LEAD * rival;
  const verdict = leads(scores.yes, scores.no) ? "yes" : leads(scores.no, scores.yes) ? "no" : "unclear";
  return { verdict, scores, uncertainty: uncertaintyIn(context, library) };
}

function uncertaintyIn(context: ContextView, library: Library): string[] {
  const evidence = evidenceIn(context);
  const direct = evidence.filter(({ lacks }) => !lacks);
  const documents = (some: EvidenceData[]): number => new Set(some.map(({ document }) => document)).size;
  const saying = (answer: Answer): number => documents(direct.filter((found) => found.answer === answer));
  const unread = stillToRead(context, library.search(questionIn(context)), 1).length;
  const misquotes = context.list(Reading).filter(({ data }) => data.outcome === "misquote").length;
  return [
    direct.length === 0 && "Nothing was found that studies this directly, which is not evidence against it.",
    documents(direct) === 1 && "Only one document bears on the question.",
    saying("yes") > 0 &&
      saying("no") > 0 &&
      `The evidence conflicts: ${counted(saying("yes"), "document has", "documents have")} a finding for yes, and ${saying("no")} for no.`,
    saying("mixed") > 0 &&
      `${counted(saying("mixed"), "document gives", "documents give")} a conditional or open finding.`,
    unread > 0 &&
      `${counted(unread, "more document matches", "more documents match")}; deepen a hypothesis to read on.`,
    misquotes > 0 && `Rejected ${counted(misquotes, "quote")} that the model gave and the document does not hold.`,
    documents(direct) > 1 && "Documents are weighed by relevance, not by the size or quality of their studies.",
  ].filter((note) => note !== false);
}
