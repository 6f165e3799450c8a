import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { messageOf } from "@reactifact/core";
import { Command } from "commander";
import MiniSearch from "minisearch";
import { z } from "zod";
import { typedPath } from "./console/paths.js";
import { plain } from "./console/terminal.js";
import { type Document, documentId, readCorpus } from "./input/corpus.js";
import { questionText } from "./input/questions.js";
import { readRows } from "./input/rows.js";
import type { Report } from "./investigation/report.js";

const labelled = z.object({
  question: questionText,
  document: documentId,
  answer: z.enum(["yes", "no", "maybe", "unclear"], "must be yes, no, maybe or unclear"),
});

/** Runs the real command, sessions included, in a store that is thrown away. */
function runCommand(corpus: string, questions: string): Report[] {
  const folder = mkdtempSync(join(tmpdir(), "medic_lab-"));
  try {
    const bin = fileURLToPath(new URL("bin.js", import.meta.url));
    const args = [bin, "--corpus", corpus, "--questions", questions, "--store", join(folder, "sessions.db")];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8", maxBuffer: 2 ** 29 });
    if (status !== 0) throw new Error(stderr.split("\n").slice(-5).join("\n"));
    return stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The simplest rival: the best hit answers no if the first sentence of its last line has a negation. */
function baselineOver(documents: readonly Document[]): (question: string) => string {
  const index = new MiniSearch<Document>({ fields: ["text"], storeFields: ["text"] });
  index.addAll(documents);
  return (question) => {
    const [sentence] = (index.search(question)[0]?.text ?? "")
      .trim()
      .split("\n")
      .at(-1)
      .split(/\.\s+(?=[A-Z])/);
    return /\b(no|not|cannot|neither|nor|failed|little|lack|unlikely)\b/i.test(sentence) ? "no" : "yes";
  };
}

function evaluate(corpus: string, questions: string): void {
  const { documents } = readCorpus(corpus);
  const baseline = baselineOver(documents);
  const texts = new Map(documents.map(({ id, text }) => [id, text]));
  const labels = readRows(questions, labelled);
  const start = performance.now();
  const reports = runCommand(corpus, questions);
  const seconds = (performance.now() - start) / 1000;
  const results = labels.map(({ question, document, answer }, index) => {
    const evidence = reports[index]?.hypotheses.flatMap((hypothesis) => hypothesis.evidence) ?? [];
    return {
      right: reports[index]?.verdict === (answer === "maybe" ? "unclear" : answer),
      cited: evidence.some((citation) => citation.document === document),
      misquotes: evidence.filter((citation) => !texts.get(citation.document)?.includes(citation.quote)).length,
      yes: answer === "yes",
      baseline: baseline(question) === answer,
    };
  });
  const figures = (part: typeof results): object => {
    const percent = (key: "right" | "cited" | "yes" | "baseline"): number =>
      Math.round((1000 * part.filter((result) => result[key]).length) / part.length) / 10;
    return {
      questions: part.length,
      "verdict right %": percent("right"),
      "always yes %": percent("yes"),
      "baseline %": percent("baseline"),
      "document cited %": percent("cited"),
      misquotes: part.reduce((sum, { misquotes }) => sum + misquotes, 0),
    };
  };
  const rows = (every: number, from: number): object =>
    figures(results.filter((_, index) => index % every === from - 1));
  console.table({ all: rows(1, 1), "odd rows": rows(2, 1), "even rows": rows(2, 2), "every 4th row": rows(4, 4) });
  console.log(`${seconds.toFixed(1)} s, ${reports[0]?.mode} mode`);
}

const command: Command = new Command("evaluate")
  .description("Scores medic_lab on labelled questions.")
  .argument("<corpus>", "what --corpus takes")
  .argument("<questions>", "JSON Lines with question, document (the id that answers it) and answer (yes, no or maybe)")
  .action((corpus: string, questions: string) => {
    try {
      evaluate(typedPath(corpus), typedPath(questions));
    } catch (error) {
      command.error(plain(messageOf(error)));
    }
  });
command.parse();
