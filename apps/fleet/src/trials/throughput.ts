import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { sessionClient } from "@reactifact/temporal";
import { withStore, withTemporal } from "../servers.js";
import { converse } from "./conversation.js";
import { Crew } from "./crew.js";

const MODEL_MS = 500;
const WARM_UP_MS = 4000;

export interface Throughput {
  readonly workers: number;
  readonly maxTurns: number;
  readonly turnsPerSecond: number;
  /** The workers' processor time. */
  readonly cpuMsPerTurn: number;
  /** The largest resident size of any worker. */
  readonly megabytes: number;
}

/** Measures one, two and three workers, with half as many conversations again under way as they have room for. */
export async function* throughput(maxTurns: number, seconds: number): AsyncGenerator<Throughput> {
  const taskQueue = `bench-${randomUUID().slice(0, 8)}`;
  const crew = new Crew({ taskQueue, maxTurns, modelMs: MODEL_MS });
  const sessions: string[] = [];
  const cpuMs = (): number => crew.members.reduce((sum, member) => sum + member.cpuMs, 0);

  function measure(workers: number): Promise<Throughput> {
    return withTemporal(async (temporal) => {
      const client = sessionClient(temporal, { taskQueue });
      let turns = 0;
      let isOver = false;
      async function keepTalking(): Promise<void> {
        while (!isOver) {
          const session = `${taskQueue}-${sessions.length}`;
          await converse(client, session, sessions.push(session), () => turns++);
        }
      }
      async function watch(): Promise<Throughput> {
        await sleep(WARM_UP_MS);
        const before = { turns, cpuMs: cpuMs(), time: performance.now() };
        await sleep(seconds * 1000);
        isOver = true;
        const count = turns - before.turns;
        return {
          workers,
          maxTurns,
          turnsPerSecond: count / ((performance.now() - before.time) / 1000),
          cpuMsPerTurn: (cpuMs() - before.cpuMs) / count,
          megabytes: Math.max(...crew.members.map(({ bytes }) => bytes)) / 1e6,
        };
      }
      const talkers = Array.from({ length: Math.ceil(1.5 * workers * maxTurns) }, keepTalking);
      return (await Promise.all([watch(), ...talkers]))[0] as Throughput;
    });
  }

  try {
    for (const workers of [1, 2, 3]) {
      await crew.hire();
      yield await measure(workers);
    }
  } finally {
    await crew.dismiss();
    await withStore((store) => Promise.all(sessions.map((session) => store.delete(session))));
  }
}
