import { strictEqual } from "node:assert";
import {
  type Agent,
  createSession,
  openSession,
  Runtime,
  type RuntimeSettings,
  type Session,
  type Store,
  type TurnResult,
} from "@reactifact/core";
import { adder } from "../compare/programs.js";
import { inTurn } from "../compare/work.js";
import type { Probe } from "../harness/trial.js";
import { A, B, copier, filled, type GrowthCase, type GrowthCases, sized } from "./kit.js";

export function sessionTurn(
  session: Session,
  agent: Agent,
  settings: Partial<RuntimeSettings> = {},
): Promise<TurnResult> {
  return new Runtime({ ...settings, session, agents: [agent] }).run({ maxIterations: Infinity });
}

export type WithStore = (folder: string, task: (store: Store) => Promise<void>) => Promise<void>;

/** The same cases for any store. `appends` is how many it can take in about a tenth of a second. */
export function storeCases(withStore: WithStore, appends: number): GrowthCases {
  const stored = (small: number, trial: (n: number, probe: Probe, store: Store) => Promise<void>): GrowthCase =>
    sized(small, (n, probe) => withStore(probe.folder, (store) => trial(n, probe, store)));
  return {
    "a loop": stored(appends, async (n, { time }, store) => {
      const session = await openSession(store, "loop");
      filled(1, [A], session.context);
      await time(() => sessionTurn(session, adder(A, A, n)), "saved each step");
      strictEqual((await time(() => openSession(store, "loop"), "reopened")).context.count(A), n + 1);
    }),
    "a fan-out": stored(5000, async (n, { time }, store) => {
      const session = await openSession(store, "fan");
      filled(n, [A], session.context);
      await time(() => sessionTurn(session, copier), "saved");
      strictEqual((await time(() => openSession(store, "fan"), "reopened")).context.count(B), n);
      await time(() => createSession(store, "copy", session.context.fork()), "forked");
      await time(() => session.compact(), "compacted");
      for (const id of ["fan", "copy"]) strictEqual((await openSession(store, id)).context.count(B), n);
    }),
    "deferred work, ten runs a turn": stored(5 * appends, async (n, { time }, store) => {
      const session = await openSession(store, "backlog");
      filled(n, [A], session.context);
      await time(() =>
        inTurn(n / 10, () => sessionTurn(session, copier, { budget: { maxRuns: 10, overflow: "defer" } })),
      );
      strictEqual(session.context.count(B), n);
    }),
    "a second reader follows a backlog of n": stored(5 * appends, async (n, { time }, store) => {
      const session = await openSession(store, "followed");
      filled(n, [A], session.context);
      await session.save();
      const follower = await openSession(store, "followed");
      await time(() =>
        inTurn(n / 10, async () => {
          await sessionTurn(session, copier, { budget: { maxRuns: 10, overflow: "defer" } });
          await follower.refresh();
        }),
      );
      strictEqual(follower.context.count(B), n);
    }),
    "n sessions": stored(appends / 4, async (n, { time }, store) => {
      await time(() => inTurn(n, async (at) => (await createSession(store, `s${at}`, filled(1, [A]))).id), "created");
      const lists = await time(() => inTurn(20, () => store.list({ limit: n })), "listed 20 times");
      strictEqual(lists.at(-1)?.length, n);
    }),
  };
}
