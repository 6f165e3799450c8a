import { claimOf } from "../language/question.js";
import { type Answer, answerOf, statesResult } from "../language/stance.js";
import { counted } from "../language/words.js";
import type { Analyst } from "./analyst.js";
import type { EvidenceData } from "./artifacts.js";

export const offlineAnalyst: Analyst = {
  async propose(question) {
    const { statements } = claimOf(question);
    return {
      yes: { statement: statements?.yes ?? `Yes to “${question}”`, query: "effective benefit improved" },
      mixed: {
        statement: "It depends on the case, or the documents cannot tell",
        query: "subgroup inconclusive unclear",
      },
      no: { statement: statements?.no ?? `No to “${question}”`, query: "failed ineffective similar placebo" },
    };
  },

  search: (library, question, { query }) => library.search(question, query),

  async read(question, { findings, direct, missing }, quoted) {
    // After a document's main finding, a sentence that merely describes adds nothing.
    const sentence = findings.find(
      ({ text, offset, section }) =>
        quoted.length === 0 ||
        (section !== "background" && statesResult(text) && quoted.every((old) => old.offset !== offset)),
    );
    if (!sentence) return "nothing";
    const claim = claimOf(question);
    const answer = direct && claim.yesOrNo ? answerOf(sentence.text, claim) : "mixed";
    return {
      quote: sentence.text,
      offset: sentence.offset,
      answer,
      judge: "heuristic",
      lacks: direct ? undefined : [...missing],
    };
  },

  deeperQuery: async (_question, { query }) => query,

  summarize: async (question, _assessment, evidence) => tally(question, evidence),
};

function tally(question: string, evidence: readonly EvidenceData[]): string {
  const direct = evidence.filter(({ lacks }) => !lacks);
  if (direct.length === 0) return "Found no evidence in the corpus that addresses this question.";
  if (!claimOf(question).yesOrNo)
    return "This is not a yes-or-no question, so there is no verdict. These findings bear on it.";
  const mainFindings = new Map(direct.toReversed().map(({ document, answer }) => [document, answer]));
  const count = (answer: Answer): number => [...mainFindings.values()].filter((found) => found === answer).length;
  const parts = Object.entries({ yes: "to yes", no: "to no", mixed: "neither way" }).flatMap(([answer, way]) => {
    const documents = count(answer as Answer);
    return documents === 0 ? [] : [`${counted(documents, "document points", "documents point")} ${way}`];
  });
  return `${new Intl.ListFormat("en-GB").format(parts)}.`;
}
