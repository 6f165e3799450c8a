import { type Agent, answered, consume, defineAgent, type LLM, PendingQuestion } from "@reactifact/core";
import type { Library } from "../library.js";
import type { Analyst } from "./analyst.js";
import { ANSWERS, Assessment, CHOICES, Evidence, Hypothesis, Question, Reading, Summary } from "./artifacts.js";
import { evidenceIn, hypothesisId, questionIn, stillToRead } from "./lookups.js";
import { modelAnalyst } from "./model-analyst.js";
import { offlineAnalyst } from "./offline-analyst.js";
import { assess, weightOf } from "./scoring.js";

/** Small steps let the scheduler change its mind as the evidence arrives. */
const DOCUMENTS_PER_STEP = 2;
const STEPS_PER_ROUND = 4;

const RIVAL = { yes: "no", no: "yes" } as const;

function analyst(llm: LLM | undefined, signal: AbortSignal): Analyst {
  return llm ? modelAnalyst(llm, signal) : offlineAnalyst;
}

const planner = defineAgent({
  name: "planner",
  consumes: [Question],
  produces: [Hypothesis],
  async run({ trigger, effects, llm, signal }) {
    const proposals = await analyst(llm, signal).propose(trigger.data.text);
    for (const answer of ANSWERS) {
      const hypothesis = { ...proposals[answer], answer, depth: 1, stepsLeft: STEPS_PER_ROUND };
      effects.create(Hypothesis, hypothesis, { id: hypothesisId(answer) }).link("answers", trigger);
    }
  },
});

/** Reads a few documents for one hypothesis. Its own update wakes it again, for as long as there is more to read. */
function investigator(library: Library): Agent {
  return defineAgent({
    name: "investigator",
    consumes: [consume(Hypothesis, { when: ({ data }) => data.stepsLeft > 0 })],
    produces: [Reading, Evidence],
    async run({ trigger, context, effects, llm, signal }) {
      const { search, read } = analyst(llm, signal);
      const question = questionIn(context);
      const queue = stillToRead(context, search(library, question, trigger.data), trigger.data.depth);

      for (const match of queue.splice(0, DOCUMENTS_PER_STEP)) {
        const { id: document, title } = match.document;
        const quoted = evidenceIn(context).filter((evidence) => evidence.document === document);
        const found = await read(question, match, quoted);
        effects.create(Reading, { document, outcome: typeof found === "string" ? found : "finding" });
        if (typeof found === "string") continue;

        const evidence = effects.create(Evidence, {
          ...found,
          document,
          title,
          weight: weightOf(found, match, quoted),
        });
        evidence.link("supports", hypothesisId(found.answer));
        if (found.answer !== "mixed") evidence.link("contradicts", hypothesisId(RIVAL[found.answer]));
      }
      effects.update(trigger, { stepsLeft: queue.length > 0 ? trigger.data.stepsLeft - 1 : 0 });
    },
  });
}

/** Waits until no investigation is left, so it scores each round once, on all of its evidence. */
function scorer(library: Library): Agent {
  return defineAgent({
    name: "scorer",
    consumes: [consume(Hypothesis, { debounce: true })],
    produces: [Assessment],
    whenIdle: true,
    async run({ context, effects }) {
      effects.create(Assessment, assess(context, library));
    },
  });
}

const reporter = defineAgent({
  name: "reporter",
  consumes: [Assessment],
  produces: [Summary, PendingQuestion],
  async run({ trigger, context, effects, llm, signal }) {
    const text = await analyst(llm, signal).summarize(questionIn(context), trigger.data, evidenceIn(context));
    effects.create(Summary, { text, mode: llm ? "model" : "offline" }).link("explains", trigger);
    effects.ask({ kind: "next_step", question: "Deepen a hypothesis, or stop?", options: [...CHOICES] });
  },
});

const deepener = defineAgent({
  name: "deepener",
  consumes: [answered("next_step")],
  async run({ trigger, context, effects, llm, signal }) {
    const chosen = context.list(Hypothesis).find(({ data }) => data.answer === trigger.data.answer);
    if (!chosen) return;
    const query = await analyst(llm, signal).deeperQuery(questionIn(context), chosen.data, evidenceIn(context));
    effects.update(chosen, { query, depth: context.count(Assessment) + 1, stepsLeft: STEPS_PER_ROUND });
  },
});

/** The lab's agents. None calls another: each wakes on what another wrote. */
export function medicLabAgents(library: Library): Agent[] {
  return [planner, investigator(library), scorer(library), reporter, deepener];
}
