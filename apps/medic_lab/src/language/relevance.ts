import type { Claim } from "./question.js";
import { isEveryday } from "./words.js";

export interface Relevance {
  /** The share of the question's topic, by weight, that the text mentions: 0 to 1. */
  readonly coverage: number;
  /** Whether the text is about the very thing that was asked, and not only its field. */
  readonly direct: boolean;
  /** The question's words that the text lacks. */
  readonly missing: readonly string[];
}

/** How much a term says about a text's topic. */
export type Weigh = (term: string) => number;

/** Everyday words are often paraphrased, and names of drugs and diseases are not, so those count double. */
const byKind: Weigh = (term) => (isEveryday(term) ? 1 : 2);

/** The share of `wanted`, by weight, that is among `terms`. */
export function share(wanted: readonly string[], terms: ReadonlySet<string>, weigh = byKind): number {
  const total = (some: readonly string[]): number => some.reduce((sum, term) => sum + weigh(term), 0);
  return total(wanted.filter((term) => terms.has(term))) / (total(wanted) || 1);
}

/** `terms` are those around a finding, and `stated` those of its own paragraph. */
export function relevanceOf(
  claim: Claim,
  terms: ReadonlySet<string>,
  stated: ReadonlySet<string>,
  weigh: Weigh,
): Relevance {
  const held = topicIn(terms, claim);
  const coverage = share(claim.topic, held, weigh);
  const missing = claim.topic.filter((term) => !held.has(term));
  const covers = (phrase: readonly string[]): boolean => phrase.length === 0 || share(phrase, held) >= 0.5;
  const lacksName = claim.names.some((term) => !held.has(term));
  const statedCoverage = share(claim.topic, topicIn(stated, claim), weigh);
  // In a short question every word matters. In a long one, a passing mention is not enough.
  const enough = claim.topic.length <= 3 ? missing.length === 0 : coverage >= 0.6 && coverage + statedCoverage >= 0.9;
  const direct = enough && !lacksName && covers(claim.subject) && (covers(claim.outcome) || held.size >= 5);
  return { coverage, direct, missing: missing.map((term) => claim.words.get(term) ?? term) };
}

function topicIn(terms: ReadonlySet<string>, claim: Claim): Set<string> {
  const abbreviated = [...claim.initials].flatMap(([initials, spelled]) => (terms.has(initials) ? spelled : []));
  return new Set([...claim.topic.filter((term) => mentions(terms, term)), ...abbreviated]);
}

/** Accepts kindred forms that the stemmer keeps apart, such as "endometrium" and "endometrial". */
function mentions(terms: ReadonlySet<string>, term: string): boolean {
  if (terms.has(term)) return true;
  if (term.length < 5) return false;
  const root = term.slice(0, Math.max(5, term.length - 2));
  for (const other of terms) if (other.startsWith(root) && other.length <= term.length + 3) return true;
  return false;
}
