/** Input past these limits is refused before any work starts. */
export const LIMITS = {
  corpusBytes: 100 * 2 ** 20,
  documents: 100_000,
  documentCharacters: 2_000_000,
  questions: 100_000,
  questionCharacters: 1_000,
} as const;
