import type { Notice } from "../context/draft.js";
import { exposeNewCommit, exposeReads } from "../context/expose.js";
import type { Patch } from "../context/patch.js";
import { NONE } from "../lists.js";
import type { Run } from "./attempt.js";
import { now } from "./clock.js";
import type { Landing } from "./commit.js";
import type { RunStatus } from "./events.js";
import type { Turn } from "./turn.js";

/** Tells the stream and the tracer what became of a generation and each of its runs. */
export function report(turn: Turn, runs: readonly Run[], landings: readonly Landing[] | undefined): void {
  // A stream's reader may act on a commit, so it hears of one only when it is saved.
  if (landings && turn.savesEachGeneration) turn.stream?.withhold();
  reportRuns(turn, runs);
  if (landings) reportCommits(turn, landings);
  turn.endGeneration(landings !== undefined);
}

function reportRuns(turn: Turn, runs: readonly Run[]): void {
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

function reportCommits(turn: Turn, landings: readonly Landing[]): void {
  const { generation } = turn;
  let runIds: Map<Patch | undefined, string> | undefined;
  for (const { run, resolution, record } of landings) {
    if (record)
      turn.emit({
        type: "commit",
        generation,
        commit: exposeNewCommit(record, run.work.cause.event, (run.patch as Patch).reads),
      });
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
