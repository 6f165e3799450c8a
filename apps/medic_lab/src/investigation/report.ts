import type { Context, ContextView } from "@reactifact/core";
import { contextHash } from "@reactifact/replay";
import type { Answer } from "../language/stance.js";
import { Assessment, type AssessmentData, Evidence, type EvidenceData, Hypothesis, Summary } from "./artifacts.js";
import { evidenceIn, questionIn } from "./lookups.js";
import { scoresIn } from "./scoring.js";

export interface Citation extends Omit<EvidenceData, "answer"> {
  readonly stance: "supports" | "contradicts";
}

export interface RankedHypothesis {
  readonly answer: Answer;
  readonly statement: string;
  /** `open` while it is being investigated. */
  readonly status: "open" | "supported" | "refuted" | "contested" | "unsupported";
  /** Its share of the weight of all the evidence, from 0 to 1. Not a probability. */
  readonly score: number;
  readonly evidence: readonly Citation[];
}

/** The result of an investigation, as plain data. `--json` prints it. */
export interface Report {
  readonly question: string;
  readonly verdict: AssessmentData["verdict"];
  readonly summary: string;
  /** The highest score first. */
  readonly hypotheses: readonly RankedHypothesis[];
  readonly uncertainty: readonly string[];
  readonly mode: "offline" | "model";
  readonly method: string;
  readonly disclaimer: string;
  /** The `contextHash` of the investigation when this report was written. */
  readonly hash: string;
}

const METHODS = {
  heuristic:
    "Stance was judged by a plain-language heuristic (word lists for negation, direction and doubt), which can misread a sentence.",
  model: "Stance was judged by a language model, which can be wrong. Quotes were checked and scores computed by code.",
};

/** The hypotheses as they stand, also in mid-round. */
export function rankingIn(context: ContextView): RankedHypothesis[] {
  const scores = scoresIn(context);
  const verdict = context.latest(Assessment)?.data.verdict;
  const ranking = context.list(Hypothesis).map(({ id, data: { answer, statement, stepsLeft } }): RankedHypothesis => {
    const cite = (stance: Citation["stance"]): Citation[] =>
      context
        .incoming(id, stance)
        .filter(Evidence.is)
        .map(({ data: { document, quote, answer: _answer, ...rest } }) => ({ document, quote, stance, ...rest }))
        .sort((a, b) => b.weight - a.weight);
    const status = stepsLeft > 0 ? "open" : statusOf(answer, scores, verdict);
    return {
      answer,
      statement,
      status,
      score: scores[answer],
      evidence: [...cite("supports"), ...cite("contradicts")],
    };
  });
  return ranking.sort((a, b) => b.score - a.score);
}

function statusOf(
  answer: Answer,
  scores: Record<Answer, number>,
  verdict?: Report["verdict"],
): RankedHypothesis["status"] {
  if (answer === "mixed" && scores.mixed > 0) return scores.mixed > 0.5 ? "supported" : "contested";
  if (answer !== "mixed" && (verdict === "yes" || verdict === "no"))
    return answer === verdict ? "supported" : "refuted";
  return scores[answer] > 0 ? "contested" : "unsupported";
}

/** The report of the last finished round, if there is one. What the person has chosen since is no part of it. */
export function reportIn(history: Context): Report | undefined {
  const last = history.latest(Summary);
  const written = last && history.lastWrite(last);
  if (!written) return undefined;
  const context = history.at(written.commit.version);
  const assessment = context.latest(Assessment)?.data;
  const summary = context.latest(Summary)?.data;
  if (!assessment || !summary) return undefined;
  // A session may be started with a model and resumed without one.
  const judges = new Set(evidenceIn(context).map(({ judge }) => judge));
  if (judges.size === 0) judges.add(summary.mode === "model" ? "model" : "heuristic");
  return {
    question: questionIn(context),
    verdict: assessment.verdict,
    summary: summary.text,
    hypotheses: rankingIn(context),
    uncertainty: assessment.uncertainty,
    mode: summary.mode,
    method: [...judges].map((judge) => METHODS[judge]).join(" For other quotes: "),
    disclaimer: "This is not medical advice.",
    hash: contextHash(context),
  };
}
