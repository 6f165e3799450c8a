export { EXAMPLE_CORPUS, EXAMPLE_QUESTION } from "./example.js";
export { type Corpus, type Document, readCorpus } from "./input/corpus.js";
export { medicLabAgents } from "./investigation/agents.js";
export { Assessment, Evidence, Hypothesis, Question, Reading, Summary } from "./investigation/artifacts.js";
export { type Asked, type Choice, Investigation, type RunOptions } from "./investigation/investigation.js";
export { type Citation, type RankedHypothesis, type Report, rankingIn } from "./investigation/report.js";
export { medicLabScheduler } from "./investigation/scheduler.js";
export { type Step, stepsIn } from "./investigation/steps.js";
export { Library } from "./library.js";
