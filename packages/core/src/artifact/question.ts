import { z } from "zod";
import { type Artifact, type ArtifactType, type DataOf, defineArtifact } from "./define.js";
import { canonicalText, equalData } from "./seal.js";

export interface QuestionData {
  question: string;
  /** Tells questions apart, for `answered(kind)`. */
  kind: string;
  /** The only answers that are accepted. */
  options?: unknown[] | undefined;
  /** Any data that the person, or the agent that takes the answer, should see. */
  notes?: unknown;
  answered: boolean;
  answer?: unknown;
}

/** What `effects.ask` takes. */
export interface Question {
  readonly question: string;
  /** Defaults to "question". */
  readonly kind?: string | undefined;
  readonly options?: readonly unknown[] | undefined;
  readonly notes?: unknown;
}

export type QuestionSchema = z.ZodType<QuestionData, Question & { answered?: boolean | undefined; answer?: unknown }>;

const schema: QuestionSchema = z
  .object({
    question: z.string(),
    kind: z.string().default("question"),
    options: z.array(z.unknown()).min(1).optional(),
    notes: z.unknown().optional(),
    answered: z.boolean().default(false),
    answer: z.unknown().optional(),
  })
  .superRefine(({ answered, answer, options }, issues) => {
    const refuse = (message: string): void => issues.addIssue({ code: "custom", path: ["answer"], message });
    if (!answered) return;
    if (answer === undefined) refuse("an answer cannot be undefined");
    else if (options && !options.some((option) => equalData(option, answer))) {
      refuse(`${canonicalText(answer)} is not one of the options ${options.map(canonicalText).join(", ")}`);
    }
  });

/** A question for a person. Agents create it with `effects.ask`, and `context.answer` answers it. */
export const PendingQuestion: ArtifactType<"PendingQuestion", QuestionSchema> = Object.freeze({
  ...defineArtifact("PendingQuestion", schema),
  [Symbol.for("reactifact.question")]: true,
});

export type QuestionArtifact = Artifact<DataOf<typeof PendingQuestion>, "PendingQuestion">;

/** Each installed copy of core has its own `PendingQuestion`; they are one type. */
export function isSameType(a: ArtifactType, b: ArtifactType): boolean {
  const brand = Symbol.for("reactifact.question");
  return (a.schema === b.schema && a.version === b.version) || (brand in a && brand in b);
}

/** An answer is final, though the rest of its question may still be edited. */
export function changesAnswer(typeName: string, before: unknown, after: unknown): boolean {
  if (!isAnswered(typeName, before)) return false;
  return !isAnswered(typeName, after) || !equalData((before as QuestionData).answer, (after as QuestionData).answer);
}

export function isAnswered(typeName: string, data: unknown): boolean {
  return typeName === PendingQuestion.name && (data as QuestionData).answered;
}
