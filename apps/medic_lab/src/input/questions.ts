import { z } from "zod";
import { invalidInput } from "./files.js";
import { LIMITS } from "./limits.js";
import { readRows } from "./rows.js";

export const questionText = z
  .string("is missing or not text")
  .trim()
  .min(1, "is empty")
  .max(LIMITS.questionCharacters, `is longer than the limit of ${LIMITS.questionCharacters} characters`);

/** Reads the `question` of each row of a JSON Lines or CSV file, in order. */
export function readQuestions(path: string): string[] {
  const rows = readRows(path, z.object({ question: questionText }));
  if (rows.length === 0) throw invalidInput(`${path}: found no questions.`);
  if (rows.length > LIMITS.questions)
    throw invalidInput(`${path}: more than the limit of ${LIMITS.questions} questions.`);
  return rows.map((row) => row.question);
}
