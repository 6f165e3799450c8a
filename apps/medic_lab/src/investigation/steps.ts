import type { Commit, Context, ContextView } from "@reactifact/core";
import type { Answer } from "../language/stance.js";
import { Assessment, Evidence, type EvidenceData, Hypothesis, Reading } from "./artifacts.js";
import { scoresIn } from "./scoring.js";

/** How a hypothesis stands at one moment. */
export interface Standing {
  readonly answer: Answer;
  readonly statement: string;
  readonly score: number;
  readonly supports: number;
  readonly contradicts: number;
  readonly isOpen: boolean;
}

/** Which hypothesis the scheduler took, and why. */
export interface Selection {
  readonly round: number;
  readonly answer: Answer;
  readonly statement: string;
  readonly reason: string;
  /** Whether evidence against it put it ahead of another. */
  readonly overtakes: boolean;
}

/** One run of the investigator. */
export interface Step extends Selection {
  readonly evidence: readonly EvidenceData[];
  /** The documents that were read in vain. */
  readonly misses: readonly { readonly document: string; readonly note: string }[];
  readonly after: readonly Standing[];
}

const MISSES = { nothing: "has nothing more on the question", misquote: "does not hold the model's quote: rejected" };

/** Every step so far. They are read from the context's history, so a resumed session has them all. */
export function stepsIn(context: Context): Step[] {
  return context
    .history()
    .filter(({ author }) => author === "investigator")
    .map((commit) => stepOf(context, commit));
}

export function stepOf(context: Context, { basis, version, event, operations }: Commit): Step {
  const after = context.at(version);
  const created = operations.flatMap((operation) => (operation.kind === "create" && after.get(operation.id)) || []);
  return {
    ...selectionIn(context.at(basis), event?.artifactId),
    evidence: created.filter(Evidence.is).map(({ data }) => data),
    misses: created
      .filter(Reading.is)
      .flatMap(({ data: { document, outcome } }) => (outcome === "finding" ? [] : { document, note: MISSES[outcome] })),
    after: standingsIn(after),
  };
}

export function standingsIn(context: ContextView): Standing[] {
  const scores = scoresIn(context);
  return context.list(Hypothesis).map(({ id, data: { answer, statement, stepsLeft } }) => ({
    answer,
    statement,
    score: scores[answer],
    supports: context.incoming(id, "supports").length,
    contradicts: context.incoming(id, "contradicts").length,
    isOpen: stepsLeft > 0,
  }));
}

/** Puts the scheduler's choice of a hypothesis into words, given the state on which it chose. */
export function selectionIn(context: ContextView, id: string | undefined): Selection {
  const standings = standingsIn(context);
  const chosen = standings[context.list(Hypothesis).findIndex((hypothesis) => hypothesis.id === id)] as Standing;
  const rivals = standings.filter((other) => other.isOpen && other !== chosen);
  const round = context.count(Assessment) + 1;
  return {
    round,
    answer: chosen.answer,
    statement: chosen.statement,
    reason: round > 1 ? "Chosen to be deepened." : reasonFor(chosen, rivals, context.count(Evidence)),
    overtakes: doubtOf(chosen) > 0 && rivals.some((rival) => doubtOf(rival) < doubtOf(chosen)),
  };
}

/** What `medicLabScheduler` ranks by. */
function doubtOf({ contradicts, supports }: Standing): number {
  return contradicts - supports;
}

function reasonFor(chosen: Standing, rivals: readonly Standing[], evidence: number): string {
  if (rivals.length === 0) return "The only hypothesis still open.";
  if (evidence === 0) return "No evidence yet, so the first in line.";
  const balance = `at ${chosen.contradicts} against and ${chosen.supports} for`;
  if (rivals.some((rival) => doubtOf(rival) === doubtOf(chosen))) return `First in line in a tie, ${balance}.`;
  return `Picked as the ${doubtOf(chosen) > 0 ? "most contradicted" : "least supported"}, ${balance}.`;
}
