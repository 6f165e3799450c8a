import type { Claim } from "./question.js";
import { termsOf, withoutContractions, wordList } from "./words.js";

/** What a sentence says to a question. */
export type Answer = "yes" | "no" | "mixed";

/** Matches any of the words; `_` stands for a space and `*` for any ending. */
const anyOf = (words: string): RegExp =>
  new RegExp(`\\b(?:${wordList(words).join("|").replaceAll("_", "[ -]").replaceAll("*", "\\w{0,9}")})\\b`, "g");
const has = (text: string, cue: RegExp): boolean => text.search(cue) >= 0;

const NEGATION =
  anyOf(`no not neither nor never none nothing fail(?:s|ed)?_to unable unlikely lacks lacked lacking (?<!(?:with|and|of)_)lack (?<!in_the_)absence_of_(?:an?|any)
  little(?!_by) hardly scarcely rarely seldom`);
const NEGATIVE_WORD = anyOf(`ineffective inefficacious useless unhelpful unnecessary unrelated unaffected unchanged
  unaltered unreliable unsafe unsuitable unjustified unwarranted unacceptabl* unsatisfactory uncorrelated inadequate*
  insufficient* inaccurate inappropriate* impossible futile`);
// In a question, only a negative predicate counts: "Is unsafe sex increasing?" is a positive question.
const DENIED_PREDICATE = /\b(?:not|never|no|fail(?:ed)? to|unable|lack(?! of))\b(?!-)/;
const NEGATIVE_PREDICATE = new RegExp(
  `${NEGATIVE_WORD.source}(?=$|,| (?:in|for|at|as|to|by|with|when|after|against|during|among)\\b)`,
);
const SHORTFALL =
  anyOf(`(?<!(?:with|of|for|predicts?|predicted)_(?:a_)?)poor poorly(?!_differ*) erroneous* incorrect* improper* misleading trivial weak weakly negligible questionable doubtful suboptimal overestimat*
  underestimat* limited_(?:\\w+_)?(?:value|use|utility|role|benefit|effect|impact|ability) (?:is|are|was|were)_(?:very_)?limited
  minimal_(?:effect|impact|benefit|value) only_(?:(?:make|have|ha[sd])_)?(?:a_)?(?:few|small|limited|minor*|marginal*|slight*|weak*|modest*|moderate*)
  casts?_doubts? calls?_into_question abandon* discourag* argues?_against regardless_of irrespective_of`);
const NOT_A_DENIAL =
  anyOf(`not_(?:only|just|surprising*|least) whether_or_not (?:if|but|and)_not no_(?:doubt|less|more_than_\\d+)
  not_(?:previously|yet|new) not_been_(?:previously_)?(?:reported|described)`);
const SAME = anyOf(`similar* comparabl* equivalent* equal* identical same interchangeabl* non_?inferior*
  as_(?!well_as|soon|long)(?:\\w+_){1,2}as`);
const SUBSTITUTE = anyOf("alternative substitut* replace instead_of");
const DIFFERENT = anyOf(
  "differ* superior inferior better worse higher lower greater longer shorter more less outperform*",
);
const HARM = anyOf(`harm* adverse* side_effects? complications? toxic* danger* compromis* detrimental deleterious
  safety_(?:concern|signal|problem|issue)s? (?:increas*|rais*|add*|excess)_(?:\\w+_){0,2}(?:risk|morbidity|mortality)`);
const SAFE = anyOf("safe safely well_tolerated harmless");
const UP = anyOf("increas* rais* elevat* higher greater prolong* lengthen* longer boost*");
const DOWN = anyOf("reduc* decreas* lower* fewer shorten* shorter prevent* protect* diminish*");
const BETTER = anyOf("improv* better superior help* benefi* reliev* alleviat* enhanc* effective works?");
const WORSE = anyOf("worse* inferior impair* aggravat* exacerbat* harm* deteriorat*");
const NEEDED = anyOf("necessary needed need required mandatory essential");
const WORTHWHILE = anyOf(
  "should must important* recommend* valuable useful justif* warrant* improv* benefi* reduc* better",
);
const DISPENSABLE = anyOf("omit* avoid* obviat* spared? without alone selective*");
const UNSETTLED = anyOf(`inconclusive equivocal conflicting may_or_may_not too_(?:early|small|few)_to
  (?:remains?|is|are|was)_(?:still_)?(?:unclear|uncertain|unknown|controversial) (?:results|evidence|findings)_(?:is|are|was|were)_mixed
  mixed_(?:results|evidence|findings) (?:insufficient|not_enough)_(?:evidence|data) (?:evidence|data)_(?:is|are|was|were)_insufficient
  (?:can|could)_not_(?:be_)?(?:determin*|tell|say) only_(?:in|among|for|when|if) in_some_but_not`);

const CONCESSION =
  /(?:^|,\s*)(?:although|though|even though|while|whilst|despite|in spite of|unlike|contrary to|in contrast to)\b(?:[^,]*,|[^,]*$)/g;
// A denial inside a relative clause or brackets describes someone or something, and is not the finding.
const ASIDE = /\([^()]*\)|\b(?:who|whom|in which) (?:\w+ ){0,3}(?:no|not|never)\b/g;
const CLAUSE_BREAK =
  /;|,?\s(?:but|whereas|while|although|though|yet|however|because|despite|even if|even when)\b|,\s(?:and|with|which|so)\b|\sand (?=(?:did|does|do|was|were|is|are|had|has|caused) no)/;

/**
 * The stance heuristic. It takes the clause that is most about the claim, and looks in it for general cues of English:
 * negation, sameness, harm, the direction of a change, and doubt. It does not understand the text.
 */
export function answerOf(sentence: string, claim: Claim): Answer {
  const text = withoutContractions(sentence).toLowerCase().replace(/[*_]/g, "").replace(/\s+/g, " ");
  const clause = mainClause(text, claim).replace(ASIDE, " ");
  if (has(clause, UNSETTLED)) return "mixed";
  // A negative question is judged as its positive form, and the result turned round.
  const negative = has(claim.clause, DENIED_PREDICATE) !== has(claim.clause, NEGATIVE_PREDICATE);
  return affirms(clause.replace(NOT_A_DENIAL, " "), claim.clause) !== negative ? "yes" : "no";
}

function mainClause(text: string, claim: Claim): string {
  const overlap = (clause: string): number =>
    [...new Set(termsOf(clause))].reduce(
      (sum, term) => sum + (claim.subject.includes(term) ? 0.5 : claim.terms.has(term) ? 1 : 0),
      0,
    );
  const asserted = text.replace(CONCESSION, " ");
  const clauses = (overlap(asserted) > 0 ? asserted : text).split(CLAUSE_BREAK);
  // "It helps, but only in children" is one statement.
  if (/\b(?:but|though|although) only (?:in|among|for|when|if)\b/.test(text)) return text;
  return clauses.reduce((best, clause) => (overlap(clause) > overlap(best) ? clause : best));
}

function affirms(clause: string, asked: string): boolean {
  const denied = has(clause, NEGATION) || has(clause, NEGATIVE_WORD);
  if (has(asked, SAME) || has(asked, SUBSTITUTE)) {
    if (has(clause, SAME)) return !denied;
    if (has(clause, DIFFERENT) && (denied || has(asked, SAME))) return denied;
  }
  if (has(asked, SAFE) || /\bunsafe\b/.test(asked)) {
    if (has(clause, SAFE)) return !denied;
    if (has(clause, HARM)) return denied || has(clause, SAME);
    if (has(clause, SAME) || (denied && has(clause, DIFFERENT))) return true;
  }
  if (has(asked, HARM) && has(clause, SAFE) && !has(clause, HARM)) return denied;
  if (denied || (has(clause, SHORTFALL) && !has(asked, SHORTFALL))) return false;
  if (has(asked, NEEDED) && !has(clause, NEEDED)) {
    return !has(clause, DISPENSABLE) && !has(clause, SAME) && has(clause, WORTHWHILE);
  }
  const asksForChange = [DIFFERENT, UP, DOWN, BETTER, WORSE].some((cue) => has(asked, cue));
  if (asksForChange && has(clause, SAME) && ![DIFFERENT, UP, DOWN].some((cue) => has(clause, cue))) return false;
  return !opposes(clause, asked, UP, DOWN) && !opposes(clause, asked, BETTER, WORSE);
}

/** Whether the question points one way only, and the clause the other way only. */
function opposes(clause: string, asked: string, one: RegExp, other: RegExp): boolean {
  const direction = (text: string): number => Number(has(text, one)) - Number(has(text, other));
  return direction(asked) * direction(clause) < 0;
}
