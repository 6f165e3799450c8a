import type { Answer } from "../language/stance.js";
import type { Library, Match } from "../library.js";
import type { AssessmentData, EvidenceData, HypothesisData } from "./artifacts.js";

export type Proposal = Pick<HypothesisData, "statement" | "query">;
export type Finding = Pick<EvidenceData, "quote" | "offset" | "answer" | "judge" | "lacks">;

/** The steps that take an understanding of language. A model does them if there is one, and word lists if not. */
export interface Analyst {
  propose(question: string): Promise<Record<Answer, Proposal>>;
  search(library: Library, question: string, hypothesis: HypothesisData): Match[];
  /** What a document says to the question, apart from what is `quoted` from it already. */
  read(question: string, match: Match, quoted: readonly EvidenceData[]): Promise<Finding | "nothing" | "misquote">;
  deeperQuery(question: string, hypothesis: HypothesisData, evidence: readonly EvidenceData[]): Promise<string>;
  summarize(question: string, assessment: AssessmentData, evidence: readonly EvidenceData[]): Promise<string>;
}
