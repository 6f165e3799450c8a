import type { Claim } from "./question.js";
import type { Sentence } from "./sentences.js";
import { isEveryday, isInDictionary, termsOf, wordList } from "./words.js";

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

/** A finding in its place in a document. */
export interface Passage {
  readonly title: string | undefined;
  readonly finding: Sentence;
  readonly nearby: readonly Sentence[];
  /** Whether the document matches the question far better than any of many others. */
  readonly standsOut: boolean;
}

export function relevanceOf(
  claim: Claim,
  { title = "", finding, nearby, standsOut }: Passage,
  weigh: Weigh,
): Relevance {
  const heldBy = (sentences: readonly Sentence[]): Set<string> =>
    topicIn(new Set([...termsOf(title), ...sentences.flatMap(({ terms }) => [...terms])]), claim);
  const wordFor = (term: string): string => claim.words.get(term) ?? term;
  const held = heldBy(nearby);
  const stated = heldBy(nearby.filter(({ paragraph }) => paragraph === finding.paragraph));
  const coverage = share(claim.topic, held, weigh);
  const missing = claim.topic.filter((term) => !held.has(term));

  // In a short question every word matters. In a long one, the finding itself must hold a fair part.
  const enough =
    claim.topic.length <= 3
      ? missing.length === 0
      : coverage >= 0.6 && coverage + share(claim.topic, stated, weigh) >= 0.9;
  const covers = (phrase: readonly string[], least: number): boolean =>
    phrase.length === 0 || share(phrase, held) >= least;
  // A treatment that is named once, away from the finding, is not what the paper studied.
  const inPassing = (term: string): boolean =>
    !stated.has(term) && nearby.filter(({ terms }) => terms.has(term)).length === 1;
  // So many shared terms are no coincidence, and what is missing is probably put in other words.
  const isClose = held.size >= 4;
  const isUnnamed = claim.subject.every((term) => !claim.names.includes(term));
  const hasSubject =
    covers(claim.subject, 0.51) ||
    (isClose && standsOut && isUnnamed) ||
    (isClose && (claim.subject.some((term) => held.has(term)) || claim.subject.length > 1));
  const isAside = !isClose && claim.subject.length === 1 && claim.subject.every(inPassing);
  const hasOutcome = covers(claim.outcome, 0.5) || isClose;
  const mayBeReworded = (term: string): boolean =>
    isClose && claim.subject.includes(term) && isInDictionary(wordFor(term));
  const hasNames = claim.names.every((term) => held.has(term) || mayBeReworded(term));
  const direct =
    (enough || (standsOut && held.size >= 2 && coverage >= 0.4)) && hasSubject && !isAside && hasOutcome && hasNames;
  return { coverage, direct, missing: missing.map(wordFor) };
}

function topicIn(terms: ReadonlySet<string>, claim: Claim): Set<string> {
  const abbreviated = [...claim.initials].flatMap(([initials, spelled]) => (terms.has(initials) ? spelled : []));
  return new Set([...claim.topic.filter((term) => mentions(terms, term)), ...abbreviated]);
}

/** Written with a hyphen as often as without. */
const PREFIXES = wordList("pre post peri intra inter over under multi sub mini micro ultra");

/** Accepts kindred forms that the stemmer keeps apart, such as "endometrium" and "endometrial". */
function mentions(terms: ReadonlySet<string>, term: string): boolean {
  if (terms.has(term)) return true;
  if (term.length < 5) return false;
  if (PREFIXES.some((prefix) => terms.has(term.startsWith(prefix) ? term.slice(prefix.length) : prefix + term)))
    return true;
  const root = term.slice(0, Math.max(5, term.length - 2));
  for (const other of terms) if (other.startsWith(root) && other.length <= term.length + 3) return true;
  return false;
}
