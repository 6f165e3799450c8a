import type { Work } from "../context/agenda.js";
import { type CommitRecord, exposeCommit, exposeReads } from "../context/commit.js";
import { overwritesOutsideWrite } from "../context/conflicts.js";
import { Draft, type Notice, type Resolution } from "../context/draft.js";
import type { Patch } from "../context/patch.js";
import { NONE } from "../context/snapshot.js";
import { appended } from "../lists.js";
import type { Run } from "./attempt.js";
import { now } from "./clock.js";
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
  const time = Date.now();
  for (let at = 0; at < landings.length; at++) {
    const landing = landings[at] as Landing;
    const { run, status, resolution } = landing;
    run.status = status;
    if (status === "unchanged") continue;
    const { basis, reads } = run.patch as Patch;
    const { agent: author, cause } = run.work;
    landing.record = {
      provenance: {
        version: ledger.version + 1,
        author,
        basis,
        time,
        runId: run.runId,
        event: turn.isObserved ? cause.event : cause.describe(),
        reads,
      },
      operations: resolution.operations,
    };
    ledger.apply(landing.record);
  }
  ledger.agenda.finish(landings.length === runs.length ? NONE : settleTheRest(turn, runs));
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

/** Tells the stream and the tracer what became of each run. */
export function reportRuns(turn: Turn, runs: readonly Run[]): void {
  for (const { work, runId, status, attempts, errors, patch, attempt, startedAt, endedAt } of runs) {
    turn.emit({
      type: "run_end",
      generation: turn.generation,
      agent: work.agent,
      runId,
      event: work.cause.event,
      status: status as RunStatus,
      attempts,
      errors: errors ?? NONE,
      reads: exposeReads(patch?.reads ?? attempt?.reads.entries ?? NONE),
      startedAt: startedAt || now(),
      durationMs: startedAt ? endedAt - startedAt : 0,
    });
  }
}

export function reportCommits(turn: Turn, landings: readonly Landing[]): void {
  const { generation } = turn;
  let runIds: Map<Patch | undefined, string> | undefined;
  for (const { run, resolution, record } of landings) {
    if (record) turn.emit({ type: "commit", generation, commit: exposeCommit(record) });
    for (const notice of resolution.notices ?? (NONE as readonly Notice[])) {
      const origin = { generation, agent: run.agent.name, runId: run.runId, artifactId: notice.id };
      if (notice.kind === "skipped") turn.emit({ type: "skipped", ...origin, operation: notice.operation });
      else {
        runIds ??= new Map(landings.map((landing) => [landing.run.patch, landing.run.runId]));
        turn.emit({
          type: "overwritten",
          ...origin,
          field: notice.field,
          earlierRunId: runIds.get(notice.earlier) as string,
        });
      }
    }
  }
}
