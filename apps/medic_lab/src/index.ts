export { EXAMPLE_CORPUS, EXAMPLE_QUESTION } from "./example.js";
export { type Corpus, type Document, readCorpus } from "./input/corpus.js";
export { medicLabAgents } from "./investigation/agents.js";
export { Assessment, Evidence, Hypothesis, Question, Reading, Summary } from "./investigation/artifacts.js";
export { type Choice, Investigation, type RunOptions } from "./investigation/investigation.js";
export { type Citation, type RankedHypothesis, type Report, rankingIn } from "./investigation/report.js";
export { medicLabScheduler } from "./investigation/scheduler.js";
export { Library } from "./library.js";
