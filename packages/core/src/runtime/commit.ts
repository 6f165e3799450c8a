import type { Work } from "../context/agenda.js";
import type { CommitRecord } from "../context/commit.js";
import { overwritesOutsideWrite } from "../context/conflicts.js";
import { Draft, type Resolution } from "../context/draft.js";
import type { Patch } from "../context/patch.js";
import { RunProvenance, triggerVersionIn } from "../context/provenance.js";
import { appended, NONE } from "../lists.js";
import type { Run } from "./attempt.js";
import { holdPatches } from "./dispatch.js";
import type { RunStatus } from "./events.js";
import type { Turn } from "./turn.js";

/** What a run's patch came to, when all of them could be resolved. */
export interface Landing {
  readonly run: Run;
  readonly resolution: Resolution;
  readonly status: Extract<RunStatus, "committed" | "unchanged">;
  record: CommitRecord | undefined;
}

const hasFinished = (run: Run): boolean => run.status === "held";
const wasInterrupted = (run: Run): boolean => run.status === "interrupted";

/** The first failure, in work order, that the turn cannot absorb. */
export function firstFailure(turn: Turn, runs: readonly Run[]): Run | undefined {
  return runs.find((run) => run.status === "failed" && !turn.canIsolate(run.error));
}

/** Resolves and validates the patches in work order, changing nothing. Undefined if the generation cannot commit. */
export function resolvePatches(turn: Turn, runs: readonly Run[]): Landing[] | undefined {
  if (!runs.every(hasFinished) && (runs.some(wasInterrupted) || firstFailure(turn, runs))) return undefined;
  const draft = new Draft(turn.ledger);
  let landings: Landing[] = [];
  for (let at = 0; at < runs.length; at++) {
    const run = runs[at] as Run;
    if (!run.patch) continue;
    if (overwritesOutsideWrite(turn.ledger, run.patch)) {
      run.status = "repeated";
      continue;
    }
    try {
      const resolution = draft.resolve(run.patch);
      landings = appended(landings, {
        run,
        resolution,
        status: draft.isRedundant(resolution) ? "unchanged" : "committed",
        record: undefined,
      });
    } catch (error) {
      run.noteError(error);
      run.status = "failed";
      run.patch = undefined;
      if (!turn.canIsolate(error)) return undefined;
    }
  }
  return landings;
}

/** Applies one commit for each run that changed something, and ends the generation. Nothing here can fail. */
export function commit(turn: Turn, runs: readonly Run[], landings: readonly Landing[]): void {
  const { ledger } = turn;
  const time = ledger.nextTime();
  for (let at = 0; at < landings.length; at++) {
    const landing = landings[at] as Landing;
    const { run, status, resolution } = landing;
    run.status = status;
    if (status === "unchanged") continue;
    landing.record = { provenance: provenanceOf(run, ledger.version + 1, time), operations: resolution.operations };
    ledger.apply(landing.record);
  }
  ledger.agenda.finish(landings.length === runs.length ? NONE : settleTheRest(turn, runs));
}

function provenanceOf({ work, runId, patch }: Run, version: number, time: number): RunProvenance {
  const { basis, reads } = patch as Patch;
  const { kind, slot } = work.cause;
  const lookups = reads.length > 1 ? reads.slice(1) : undefined;
  return new RunProvenance(
    version,
    basis,
    time,
    work.agent,
    runId,
    kind,
    slot.id,
    slot.type,
    triggerVersionIn(reads),
    lookups,
  );
}

/** Leaves a generation that cannot commit for the next turn, less the failures that this one absorbs. */
export function suspend(turn: Turn, runs: readonly Run[]): void {
  holdPatches(turn, runs);
  const absorbed = absorbFailures(turn, runs);
  if (absorbed.length > 0) turn.ledger.agenda.drop(absorbed);
}

function absorbFailures(turn: Turn, runs: readonly Run[]): Work[] {
  const failed = runs.filter(({ status, error }) => status === "failed" && turn.canIsolate(error));
  for (const { work, agent, error } of failed) turn.isolate(agent, work.cause.event, error);
  return failed.map(({ work }) => work);
}

/** Returns the work that must be repeated. */
function settleTheRest(turn: Turn, runs: readonly Run[]): Work[] {
  absorbFailures(turn, runs);
  return runs.filter(({ status }) => status === "repeated").map(({ work }) => work);
}
