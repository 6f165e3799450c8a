import type { RunRef } from "@reactifact/core";
import type { Choice, Investigation } from "../investigation/investigation.js";
import type { Report } from "../investigation/report.js";
import { type Selection, type Standing, type Step, selectionIn, standingsIn, stepsIn } from "../investigation/steps.js";
import type { Problem } from "./problems.js";

/** What the page says of the lab as a whole. */
export interface About {
  readonly documents: number;
  /** Undefined offline. */
  readonly model: string | undefined;
  /** Set for the fictional corpus only. */
  readonly examples: readonly string[] | undefined;
}

/** All that the page shows of an investigation. Each event carries it whole, so a missed event costs nothing. */
export interface View {
  readonly question: string;
  readonly state: "working" | "waiting" | "stopped";
  readonly standings: readonly Standing[];
  readonly steps: readonly Step[];
  /** The hypothesis that is being investigated right now. */
  readonly next: Selection | undefined;
  /** One for each round that a person has answered. */
  readonly choices: readonly Choice[];
  /** Undefined while it is working. */
  readonly report: Report | undefined;
  /** Why the work has halted. */
  readonly problem: Problem | undefined;
}

/** An investigation, and what only the process that runs it knows. */
export interface Progress {
  readonly investigation: Investigation;
  lastStarted?: RunRef;
  problem?: Problem;
}

export function viewOf({ investigation, lastStarted, problem }: Progress): View {
  const { context, choices, isWaiting } = investigation;
  const state = isWaiting ? "waiting" : choices.at(-1) === "stop" ? "stopped" : "working";
  const isReading =
    lastStarted?.agent === "investigator" && context.pending().some(({ runId }) => runId === lastStarted.runId);
  return {
    question: investigation.question?.text ?? "",
    state,
    standings: standingsIn(context),
    steps: stepsIn(context),
    next: isReading ? selectionIn(context, lastStarted.event.artifactId) : undefined,
    choices,
    report: state === "working" ? undefined : investigation.report,
    problem,
  };
}
