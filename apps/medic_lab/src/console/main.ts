import { randomBytes } from "node:crypto";
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { isReactifactError, type LLM, messageOf, quote, type Store } from "@reactifact/core";
import { fromEnv } from "@reactifact/llm-openai";
import { sqliteStore } from "@reactifact/store-sqlite";
import { EXAMPLE_CORPUS, EXAMPLE_QUESTION } from "../example.js";
import { readCorpus } from "../input/corpus.js";
import { invalidInput } from "../input/files.js";
import { readQuestions } from "../input/questions.js";
import { Investigation, type RunOptions } from "../investigation/investigation.js";
import { counted } from "../language/words.js";
import { Library } from "../library.js";
import { type Options, parseOptions } from "./options.js";
import { showProgress } from "./progress.js";
import { askNextStep } from "./prompt.js";
import { showReport } from "./show-report.js";
import { jsonLine, plain, Screen } from "./terminal.js";

const INTERRUPTED = 130;
const WARNINGS_SHOWN = 5;
/** This many failed questions in a row mean that the model is down, not that a question upset it. */
const MAX_FAILURES_IN_A_ROW = 3;

const log = new Screen(process.stderr);

interface Job {
  readonly options: Options;
  readonly store: Store;
  readonly sessionId: string;
  readonly llm: LLM | undefined;
  readonly interrupt: AbortController;
}

/** Runs the command, and returns its exit code. */
export async function main(argv: readonly string[]): Promise<number> {
  try {
    const options = parseOptions(argv);
    const llm = options.offline ? undefined : fromEnv();
    // Sessions quote the user's papers, so the folder is theirs alone.
    mkdirSync(dirname(options.store), { recursive: true, mode: 0o700 });
    const store = sqliteStore(options.store);
    const sessionId = options.session ?? randomBytes(4).toString("hex");
    const job = { options, store, sessionId, llm, interrupt: new AbortController() };
    try {
      return await (options.questions ? answerEach(readQuestions(options.questions), job) : answerOne(job));
    } finally {
      await store.close();
    }
  } catch (error) {
    showError(error);
    return 1;
  }
}

async function answerOne(job: Job): Promise<number> {
  const { options, interrupt } = job;
  const investigation = await Investigation.open(job.store, job.sessionId);
  const saved = investigation.question;
  investigation.ask({ text: options.question ?? saved?.text ?? defaultQuestion(options), corpus: options.corpus });
  const run = prepare(job, options.corpus ?? saved?.corpus, saved ? "resumed" : "new");
  const canAsk = options.prompt && process.stdin.isTTY && process.stderr.isTTY;
  try {
    for (;;) {
      await showProgress(log, investigation, run);
      const { report } = investigation;
      if (interrupt.signal.aborted || !report) return stopped(job, INTERRUPTED);
      if (!canAsk || !investigation.isWaiting) break;
      const choice = await askNextStep(log, process.stdin, report, interrupt);
      if (!choice) return stopped(job, INTERRUPTED);
      investigation.choose(choice);
    }
  } catch (error) {
    if (isReactifactError(error, "corpus_changed")) throw error;
    showError(error);
    return stopped(job, 1);
  }
  const { report } = investigation;
  if (options.json) process.stdout.write(jsonLine(report));
  else if (report) showReport(new Screen(process.stdout), report);
  return 0;
}

async function answerEach(questions: readonly string[], job: Job): Promise<number> {
  const { corpus } = job.options;
  const first = await Investigation.open(job.store, `${job.sessionId}-1`);
  const run = prepare(
    job,
    corpus ?? first.question?.corpus,
    `numbered ${job.sessionId}-1 to ${job.sessionId}-${questions.length}`,
  );
  let failures = 0;
  let inARow = 0;
  for (const [index, text] of questions.entries()) {
    const investigation = await Investigation.open(job.store, `${job.sessionId}-${index + 1}`);
    investigation.ask({ text, corpus: corpus ?? first.question?.corpus });
    const place = `[${index + 1}/${questions.length}] `;
    try {
      for await (const _event of investigation.run(run));
      const { report } = investigation;
      if (run.signal?.aborted || !report) return stopped(job, INTERRUPTED);
      process.stdout.write(jsonLine(report));
      log.line(plain(text), log.colors.dim(place) + report.verdict.padEnd(8));
      inARow = 0;
    } catch (error) {
      if (!isReactifactError(error) || !error.code.startsWith("llm_")) throw error;
      process.stdout.write(jsonLine({ question: text, error: { code: error.code, message: error.message } }));
      log.line(plain(error.message), log.colors.dim(place) + log.colors.red("failed  "));
      failures++;
      if (++inARow === MAX_FAILURES_IN_A_ROW) break;
    }
  }
  return failures === 0 ? 0 : stopped(job, 1);
}

/** The example question is for the example corpus only. */
function defaultQuestion({ session, corpus, store }: Options): string {
  if (session !== undefined) {
    throw invalidInput(
      `No session ${quote(session)} in ${store}. Check the id, or add a question to start one under it.`,
    );
  }
  if (corpus)
    throw invalidInput('Give a question, as in: medic_lab "Does exercise reduce back pain?" --corpus papers/');
  return EXAMPLE_QUESTION;
}

/** Indexes the corpus, says how the work will be done, and from then on lets Ctrl-C end it cleanly. */
function prepare({ llm, sessionId, interrupt }: Job, corpus: string | undefined, sessionNote: string): RunOptions {
  const { dim, yellow } = log.colors;
  const { documents, warnings } = readCorpus(corpus ?? EXAMPLE_CORPUS);
  const source = corpus ? `in ${plain(corpus)}` : "about invented treatments (the fictional example)";
  log.line(`${counted(documents.length, "document")} ${source}`, dim("Corpus   "));
  for (const warning of warnings.slice(0, WARNINGS_SHOWN)) log.line(plain(warning), yellow("Warning  "));
  if (warnings.length > WARNINGS_SHOWN)
    log.line(`… and ${warnings.length - WARNINGS_SHOWN} more.`, yellow("Warning  "));
  log.line(
    llm
      ? `model ${plain(llm.model ?? "")}, which is sent the matching documents`
      : "offline: no model, stance by heuristic",
    dim("Mode     "),
  );
  log.line(`${plain(sessionId)} ${dim(`(${sessionNote})`)}`, dim("Session  "));
  const library = new Library(documents);
  process.once("SIGINT", () => interrupt.abort());
  return { library, llm, signal: interrupt.signal };
}

function stopped({ sessionId, options }: Job, exitCode: number): number {
  const id = /^[\w.-]+$/.test(sessionId) ? sessionId : plain(quote(sessionId));
  log.line();
  log.line(
    `The work so far is saved. To carry on, ${options.questions ? "repeat the command" : "run medic_lab"} with --session ${id}`,
  );
  return exitCode;
}

function showError(error: unknown): void {
  const lines = isReactifactError(error, "invalid_input") ? (error.details.problems as string[]) : [messageOf(error)];
  for (const line of lines) log.line(plain(line), log.colors.red("Error    "));
}
