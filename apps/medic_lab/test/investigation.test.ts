import { memoryStore } from "@reactifact/core";
import { openaiLLM } from "@reactifact/llm-openai";
import { describe, expect, test } from "vitest";
import {
  type Document,
  EXAMPLE_CORPUS,
  EXAMPLE_QUESTION,
  Investigation,
  Library,
  type RunOptions,
  readCorpus,
  stepsIn,
} from "../src/index.js";
import { modelServer } from "./helpers.js";

const QUESTION = "Does zorbex relieve cough?";
const YES = "Zorbex relieved cough.";
const NO = "Zorbex did not relieve cough.";
const MIXED = "Zorbex relieved cough only in children.";

const documents = (...texts: string[]): Document[] => texts.map((text, index) => ({ id: `d${index}`, text }));
const times = (count: number, text: string) => Array<string>(count).fill(text);

async function finish(investigation: Investigation, options: RunOptions) {
  for await (const _event of investigation.run(options));
  const { report } = investigation;
  if (!report) throw new Error("no report");
  return report;
}

async function investigate(corpus: readonly Document[], text = QUESTION, llm?: RunOptions["llm"]) {
  const store = memoryStore();
  const investigation = await Investigation.open(store, "test");
  investigation.ask({ text });
  const options = { library: new Library(corpus), llm };
  return { store, investigation, options, report: await finish(investigation, options) };
}

/** The hypotheses in the order in which the investigator took them. */
function orderOf({ context }: Investigation) {
  return context
    .history()
    .filter(({ author }) => author === "investigator")
    .map(({ version }) =>
      ["yes", "mixed", "no"].find((answer) => {
        const id = `hypothesis:${answer}`;
        return context.at(version).get(id)?.version !== context.at(version - 1).get(id)?.version;
      }),
    );
}

describe("the scheduler", () => {
  test("takes the most contradicted hypothesis next, so the order changes with the evidence", async () => {
    const order = async (text: string) => orderOf((await investigate(documents(...times(6, text)))).investigation);
    expect(await order(YES)).toEqual(["yes", "no", "no", "mixed", "yes"]);
    expect(await order(NO)).toEqual(["yes", "yes", "yes", "mixed", "no"]);
    expect((await order("Nothing relevant.")).join()).toBe("yes,mixed,no");
  });

  test.each([[times(6, YES)], [times(9, NO)], [[YES, NO, MIXED, NO, NO, YES, YES, MIXED, YES]]])(
    "made the decisions that the steps tell of, on %j",
    async (texts) => {
      const store = memoryStore();
      const investigation = await Investigation.open(store, "test");
      investigation.ask({ text: QUESTION });
      const events = [];
      for await (const event of investigation.run({ library: new Library(documents(...texts)) })) events.push(event);
      const decisions = events
        .filter((event) => event.type === "decision")
        .filter(({ agent }) => agent === "investigator");
      const taken = decisions.filter(({ action }) => action === "run");
      const steps = stepsIn((await Investigation.open(store, "test")).context);

      expect(steps.map(({ answer }) => `hypothesis:${answer}`)).toEqual(taken.map(({ event }) => event.artifactId));
      for (const [at, { generation, score = 0 }] of [...taken.entries()].slice(1)) {
        const rivals = decisions.filter((other) => other.generation === generation && other.action === "defer");
        const reason = steps[at]?.reason ?? "";
        const [, against, supporting] = /(\d+) against and (\d+) for/.exec(reason) ?? [];
        if (rivals.length === 0) expect(reason).toContain("only hypothesis");
        else expect(Number(against) - Number(supporting)).toBe(score);
        expect(reason.includes("tie")).toBe(rivals.some((rival) => rival.score === score));
      }
    },
  );

  test("reorders the example, whose evidence conflicts", async () => {
    const { investigation, report } = await investigate(readCorpus(EXAMPLE_CORPUS).documents, EXAMPLE_QUESTION);
    expect(orderOf(investigation).slice(0, 3)).toEqual(["yes", "no", "mixed"]);
    expect(report.verdict).toBe("yes");
    expect(report.summary).toBe("5 documents point to yes, 2 documents point to no and 1 document points neither way.");
  });
});

describe("the report", () => {
  test.each([
    [[YES], "yes"],
    [[NO, NO, YES], "no"],
    [[YES, NO], "unclear"],
    [[MIXED], "unclear"],
    [[...times(15, YES), ...times(5, NO)], "yes"],
  ])("weighs %j as %s", async (texts, verdict) => {
    expect((await investigate(documents(...texts))).report.verdict).toBe(verdict);
  });

  test("ranks the hypotheses, and cites each quote at its offset, for one and against its rival", async () => {
    const { report } = await investigate(documents(`We enrolled 90 adults.\n${NO}`));
    const citation = { document: "d0", quote: NO, offset: 23 };
    expect(report.hypotheses).toMatchObject([
      {
        statement: "Zorbex does not relieve cough",
        status: "supported",
        score: 1,
        evidence: [{ ...citation, stance: "supports" }],
      },
      {
        statement: "Zorbex does relieve cough",
        status: "refuted",
        score: 0,
        evidence: [{ ...citation, stance: "contradicts" }],
      },
      { answer: "mixed", status: "unsupported", score: 0, evidence: [] },
    ]);
    expect(report).toMatchObject({ mode: "offline", method: expect.stringContaining("heuristic") });
  });

  test.each(["Does aspirin relieve cough?", "Is the moon made of cheese?", "How does zorbex relieve cough?", "?"])(
    "is unclear on %j",
    async (question) => {
      const { report } = await investigate(documents(YES, YES), question);
      expect(report.verdict).toBe("unclear");
      expect(report.hypotheses.filter(({ answer }) => answer !== "mixed").flatMap(({ evidence }) => evidence)).toEqual(
        [],
      );
    },
  );
});

describe("the person", () => {
  test("deepens a hypothesis after a restart, gets a new quote, and stops", async () => {
    const { store, options } = await investigate(documents(`Cough at night was not reduced by zorbex.\n${YES}`));
    const reopened = await Investigation.open(store, "test");
    reopened.choose("no");
    const deeper = await finish(reopened, options);
    expect(deeper.verdict).toBe("yes");
    expect(deeper.hypotheses[0]?.evidence.map(({ stance, weight }) => [stance, weight])).toEqual([
      ["supports", 1],
      ["contradicts", 0.25],
    ]);
    expect(reopened.isWaiting).toBe(true);

    reopened.choose("stop");
    expect(await finish(reopened, options)).toEqual(deeper);
    expect(reopened.isWaiting).toBe(false);
  });

  test("is told of documents left unread, and reads them by deepening", async () => {
    const { investigation, options, report } = await investigate(documents(...times(27, YES)));
    expect(report.uncertainty.join()).toContain("3 more documents match");
    investigation.choose("yes");
    const deeper = await finish(investigation, options);
    expect(deeper.hypotheses[0]?.evidence).toHaveLength(27);
    expect(deeper.uncertainty.join()).not.toContain("more document");
  });

  test("is not shown a quote that has been edited out of its document", async () => {
    const { investigation } = await investigate(documents(YES));
    await expect(finish(investigation, { library: new Library(documents(NO)) })).rejects.toMatchObject({
      code: "corpus_changed",
    });
  });
});

describe("with a model", () => {
  const model = ({ baseURL }: { baseURL: string }) => openaiLLM({ model: "loopback", baseURL, maxRetries: 0 });

  test("it proposes, judges, deepens and explains, and code scores", async () => {
    const server = await modelServer((task, { document }) =>
      task === "read" && document.includes("wheeze") ? { answer: "no", quote: document, score: 99 } : undefined,
    );
    const corpus = documents("Zorbex relieved\r\ncough (p<0.05).", "Zorbex left wheeze alone.");
    const { investigation, options, report } = await investigate(corpus, QUESTION, model(server));
    expect(report).toMatchObject({ mode: "model", verdict: "yes", summary: "The model explains yes." });
    expect(report.hypotheses[0]).toMatchObject({
      statement: "It helps",
      evidence: [{ quote: corpus[0]?.text, judge: "model" }],
    });

    investigation.choose("no");
    const deeper = await finish(investigation, options);
    expect(deeper.hypotheses.map(({ score }) => score)).toEqual([0.5, 0.5, 0]);
  });

  test.each(["Zorbex cured every cough.", "", "cough"])(
    "the quote %j is rejected, and the report says so",
    async (quote) => {
      const server = await modelServer((task) => (task === "read" ? { answer: "yes", quote } : undefined));
      const { report } = await investigate(documents(YES), QUESTION, model(server));
      expect(report.verdict).toBe("unclear");
      expect(report.hypotheses.flatMap(({ evidence }) => evidence)).toEqual([]);
      expect(report.uncertainty.join()).toContain("Rejected 1 quote");
    },
  );

  test("a senseless reply is an error, not a result", async () => {
    const server = await modelServer((task) => (task === "read" ? { answer: "perhaps" } : undefined));
    await expect(investigate(documents(YES), QUESTION, model(server))).rejects.toMatchObject({
      code: "llm_invalid_output",
    });
  });
});
