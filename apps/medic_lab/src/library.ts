import MiniSearch from "minisearch";
import type { Document } from "./input/corpus.js";
import { findingsOf } from "./language/findings.js";
import { type Claim, claimOf } from "./language/question.js";
import { type Relevance, relevanceOf, type Weigh } from "./language/relevance.js";
import { type Sentence, sentencesOf } from "./language/sentences.js";
import { termsOf } from "./language/words.js";

/** A document that bears on a question. */
export interface Match extends Relevance {
  readonly document: Document;
  /** Its sentences, the likeliest to state its finding first. */
  readonly findings: readonly Sentence[];
}

/** Among at least CROWD hits, one that beats the runner-up by STANDS_OUT times may lack more of the words. */
const CROWD = 20;
const STANDS_OUT = 1.5;
const CANDIDATES = 100;
/** Hits with less than this share of the best hit's score are not examined. */
const MIN_SCORE = 0.25;
/** A document that is not direct is still shown as the nearest, if it mentions this much of the topic. */
const MIN_COVERAGE = 0.4;
/** A long paper mentions many things in passing, so only this many sentences either side of a finding count. */
const NEARBY = 30;

/** A corpus with a full-text index. Build it once and share it between investigations. */
export class Library {
  readonly #documents: Map<string, Document>;
  readonly #index = new MiniSearch<Document>({
    fields: ["text"],
    tokenize: termsOf,
    processTerm: (term) => term,
    extractField: (document, field) => (field === "id" ? document.id : `${document.title ?? ""}\n${document.text}`),
  });
  readonly #sentences = new Map<Document, Sentence[]>();
  readonly #weights = new Map<string, number>();
  #latest?: { question: string; matches: Match[] };

  constructor(documents: readonly Document[]) {
    this.#documents = new Map(documents.map((document) => [document.id, document]));
    this.#index.addAll(documents);
  }

  get size(): number {
    return this.#documents.size;
  }

  get(id: string): Document | undefined {
    return this.#documents.get(id);
  }

  /**
   * The documents that address a question, or else the nearest one, or none. Those whose finding uses the words of
   * `prefer` come first, and then the best matches.
   */
  search(question: string, prefer = ""): Match[] {
    if (this.#latest?.question !== question) this.#latest = { question, matches: this.#match(question) };
    const preferred = termsOf(prefer);
    const uses = ({ findings }: Match): number => preferred.filter((term) => findings[0]?.terms.has(term)).length;
    return this.#latest.matches.toSorted((a, b) => uses(b) - uses(a));
  }

  /** A rare term says more. The constant keeps a small corpus, where nothing is rare, from deciding much. */
  readonly #weigh: Weigh = (term) => {
    const known = this.#weights.get(term);
    if (known !== undefined) return known;
    const holders = this.#index.search(term, { tokenize: (text) => [text] }).length;
    const weight = Math.log((this.size + 100) / (holders + 2));
    this.#weights.set(term, weight);
    return weight;
  };

  #match(question: string): Match[] {
    const claim = claimOf(question);
    const hits = this.#index.search(question).slice(0, CANDIDATES);
    const matches = hits
      .filter(({ score }) => score >= MIN_SCORE * (hits[0]?.score ?? 0))
      .flatMap(({ id, score }) => {
        const standsOut = hits.length >= CROWD && score >= STANDS_OUT * (hits[1]?.score ?? 0);
        return this.#examine(this.#documents.get(id) as Document, claim, standsOut);
      });
    const [best] = matches;
    const direct = matches.filter((match) => match.direct && match.coverage >= 0.9 * (best?.coverage ?? 0));
    return best && !best.direct ? [best, ...direct] : direct;
  }

  #examine(document: Document, claim: Claim, standsOut: boolean): Match[] {
    const sentences = this.#sentences.get(document) ?? sentencesOf(document.text);
    this.#sentences.set(document, sentences);
    const findings = findingsOf(sentences, claim);
    if (!findings[0]) return [];
    const at = sentences.indexOf(findings[0]);
    const nearby = sentences.slice(Math.max(0, at - NEARBY), at + NEARBY);
    const relevance = relevanceOf(
      claim,
      { title: document.title, finding: findings[0], nearby, standsOut },
      this.#weigh,
    );
    return relevance.coverage >= MIN_COVERAGE ? [{ ...relevance, document, findings }] : [];
  }
}
