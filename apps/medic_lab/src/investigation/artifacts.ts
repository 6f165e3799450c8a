import { type DataOf, defineArtifact, PendingQuestion } from "@reactifact/core";
import { z } from "zod";

/** The answers that compete, in the order in which they are first investigated. */
export const ANSWERS = ["yes", "mixed", "no"] as const;
const answer = z.enum(ANSWERS);

/** What a person can choose after a round: the hypothesis to deepen, or to stop. */
export const CHOICES = [...ANSWERS, "stop"] as const;

export const Question = defineArtifact("Question", z.object({ text: z.string() }));

export const Hypothesis = defineArtifact(
  "Hypothesis",
  z.object({
    answer,
    statement: z.string(),
    /** Words that a finding in its favour might use. */
    query: z.string(),
    /** How many quotes may be taken from one document. Deepening raises it. */
    depth: z.int().positive(),
    /** The hypothesis is open while this is above zero. */
    stepsLeft: z.int().nonnegative(),
  }),
);

/** What came of reading a document once. Only a finding is evidence. */
export const Reading = defineArtifact(
  "Reading",
  z.object({ document: z.string(), outcome: z.enum(["finding", "nothing", "misquote"]) }),
);

export const Evidence = defineArtifact(
  "Evidence",
  z.object({
    document: z.string(),
    title: z.string().optional(),
    /** Exactly `text.slice(offset, offset + quote.length)` of the document. */
    quote: z.string(),
    offset: z.int().nonnegative(),
    answer,
    weight: z.number().positive(),
    judge: z.enum(["heuristic", "model"]),
    /** Set when the document is only near the question: the question's words that it lacks. */
    lacks: z.array(z.string()).optional(),
  }),
);

/** The state of the case at the end of a round. */
export const Assessment = defineArtifact(
  "Assessment",
  z.object({
    verdict: z.enum(["yes", "no", "unclear"]),
    scores: z.record(answer, z.number()),
    uncertainty: z.array(z.string()),
  }),
);

export const Summary = defineArtifact("Summary", z.object({ text: z.string(), mode: z.enum(["offline", "model"]) }));

export const ARTIFACT_TYPES = [Question, Hypothesis, Reading, Evidence, Assessment, Summary, PendingQuestion];

export type HypothesisData = DataOf<typeof Hypothesis>;
export type EvidenceData = DataOf<typeof Evidence>;
export type AssessmentData = DataOf<typeof Assessment>;
