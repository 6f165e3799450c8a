import { Scene } from "../agent/match.js";
import { Snapshot } from "../context/snapshot.js";
import { mapped } from "../lists.js";
import { Run } from "./attempt.js";
import { commit, firstFailure, resolvePatches, suspend } from "./commit.js";
import { Dispatcher } from "./dispatch.js";
import { drainAndMatch, offerQueued, offerUnfinished } from "./offer.js";
import { report } from "./report.js";
import { schedule, sliceToBudget } from "./schedule.js";
import type { Turn } from "./turn.js";

/** One generation, in the steps of docs/execution-contract.md. Resolves to whether another is worth trying. */
export async function runGeneration(turn: Turn): Promise<boolean> {
  const { ledger } = turn;
  const { agenda, journal } = ledger;
  const { scheduler } = turn.settings;
  const scene = open(turn);

  // A generation that did not commit is finished first, alone and in the order that it was given.
  const resumes = agenda.started.length > 0;
  const firstNew = agenda.nextNumber;
  if (!resumes) drainAndMatch(turn, scene);
  const offered = resumes ? offerUnfinished(turn, scene) : offerQueued(turn, scene, firstNew);
  if (offered.length === 0) return resumes;

  const plan = scheduler && !resumes ? await schedule(turn, scene, scheduler, offered) : { work: offered };
  const work = plan ? sliceToBudget(turn, plan) : [];
  if (work.length === 0) return !offered.some((deferred) => deferred.queue);

  // No run may act on an outside write that a crash could still lose.
  if (turn.savesEachGeneration && journal?.hasUnsavedCommit) await journal.save();
  agenda.start(work);
  turn.meter.generations++;
  const runs = mapped(work, (entry) => new Run(entry, turn.router.agentOf(entry)));
  await new Dispatcher(turn, scene, runs).dispatch();

  const landings = resolvePatches(turn, runs);
  if (landings) commit(turn, runs, landings);
  else suspend(turn, runs);
  ledger.pinned = undefined;

  if (turn.isObserved) report(turn, runs, landings);
  if (landings && turn.savesEachGeneration) await journal?.save();
  turn.stream?.release();

  const failure = landings ? undefined : firstFailure(turn, runs);
  if (failure) throw failure.error;
  return landings !== undefined;
}

function open(turn: Turn): Scene {
  const { ledger } = turn;
  ledger.pinned = ledger.version;
  turn.beginGeneration();
  return new Scene(new Snapshot(ledger, ledger.version));
}
