import { randomUUID } from "node:crypto";
import { type Context, canonicalText, openSession } from "@reactifact/core";
import { contextHash } from "@reactifact/replay";
import { sessionClient, type TurnSummary } from "@reactifact/temporal";
import pLimit from "p-limit";
import { withStore, withTemporal } from "../servers.js";
import { converse, converseAlone } from "./conversation.js";
import { Crew, type Member } from "./crew.js";

const WORKERS = 3;
const MODEL_MS = 500;
const HEARTBEAT_TIMEOUT_MS = 5000;

export interface ChaosReport {
  readonly sessions: number;
  readonly turns: number;
  /** Turns that more than one attempt worked on. */
  readonly resumed: number;
  /** The turns that each killed worker had in flight. */
  readonly killed: readonly number[];
  /** The turns that the frozen worker had in flight. */
  readonly frozen: number;
  /** How many of its saves the store refused once it thawed. */
  readonly fenced: number;
  /** Sessions whose hash or commits differ from those of a run in one process. */
  readonly wrong: readonly string[];
}

function fingerprint(context: Context): string {
  const commits = context.history().map(({ time: _time, ...commit }) => commit);
  return canonicalText([contextHash(context), commits, context.pending()]);
}

/** Runs conversations over three workers while some are killed and one is frozen, then checks every session. */
export async function chaos({ sessions, kills }: { sessions: number; kills: number }): Promise<ChaosReport> {
  const taskQueue = `chaos-${randomUUID().slice(0, 8)}`;
  const ids = Array.from({ length: sessions }, (_, number) => `${taskQueue}-${number}`);
  const crew = new Crew({ taskQueue, maxTurns: 20, modelMs: MODEL_MS });
  const summaries: TurnSummary[] = [];
  const killed: number[] = [];
  let frozen = 0;
  let sleeper: Member | undefined;

  // Conversations are let in as the blows fall, so that each blow finds turns in flight on a machine of any speed.
  const rounds = kills + 1;
  let round = 0;
  const isLetIn = (number: number): boolean => number < ((round + 1) * sessions) / rounds;

  async function strike(workers: Member[]): Promise<void> {
    for (; round < rounds; round++) {
      crew.changed();
      const busiest = (): Member => workers.reduce((a, b) => (b.turns.size > a.turns.size ? b : a));
      const expected = 2 * ids.filter((_, number) => isLetIn(number)).length;
      const enough = Math.ceil(Math.min(sessions / rounds, 30) / WORKERS);
      // The second test is for rounds whose turns are spread too thinly to reach the first.
      await crew.until(() => busiest().turns.size >= (expected - summaries.length > 2 * enough ? enough : 1));
      const victim = busiest();
      if (round === Math.floor(kills / 2)) {
        victim.process.kill("SIGSTOP");
        frozen = victim.turns.size;
        sleeper = victim;
        await crew.until(() => victim.turns.size === 0);
        victim.process.kill("SIGCONT");
        await crew.until(() => summaries.length >= expected);
      } else {
        await crew.stop(victim, "SIGKILL");
        killed.push(victim.turns.size);
        workers[workers.indexOf(victim)] = await crew.hire();
      }
    }
    await crew.until(() => summaries.length === 2 * sessions);
    await Promise.all(workers.map((worker) => crew.stop(worker, "SIGTERM")));
    await crew.until(() => true);
  }

  return await withStore(async (store) => {
    try {
      await withTemporal(async (temporal) => {
        const workers = await Promise.all(Array.from({ length: WORKERS }, () => crew.hire()));
        const client = sessionClient(temporal, { taskQueue, heartbeatTimeoutMs: HEARTBEAT_TIMEOUT_MS });
        const limit = pLimit(60);
        const conversations = ids.map(async (id, number) => {
          await crew.until(() => isLetIn(number));
          await limit(converse, client, id, number, (summary) => {
            summaries.push(summary);
            crew.changed();
          });
        });
        await Promise.all([strike(workers), ...conversations]);
      });
    } finally {
      await crew.dismiss();
    }
    const wrong: string[] = [];
    for (const [number, id] of ids.entries()) {
      const { context } = await openSession(store, id);
      if (fingerprint(context) === fingerprint(await converseAlone(number))) await store.delete(id);
      else wrong.push(id);
    }
    const resumed = summaries.filter(({ attempts }) => attempts > 1).length;
    return { sessions, turns: summaries.length, resumed, killed, frozen, fenced: sleeper?.fenced ?? 0, wrong };
  });
}
