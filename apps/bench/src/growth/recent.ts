// A session whose history grows while its state does not.
import { strictEqual } from "node:assert";
import { openSession } from "@reactifact/core";
import type { Trial, Trials } from "../harness/trial.js";
import { A, counter, filled, Hub, withHub } from "./kit.js";
import { withSqlite } from "./sqlite.js";
import { sessionTurn } from "./store-cases.js";

function reopen(history: "full" | "recent"): Trial {
  return (n, { time, folder }) =>
    withSqlite(folder, async (store) => {
      const { context } = await time(() => openSession(store, `${n}`, { types: [Hub, A], history }));
      strictEqual(context.get("hub", Hub)?.data.value, n);
    });
}

export const trials: Trials = {
  write: (n, { folder }) =>
    withSqlite(folder, async (store) => {
      const session = await openSession(store, `${n}`);
      filled(50, [A], withHub(session.context));
      strictEqual((await sessionTurn(session, counter(n))).runs, n);
    }),
  recent: reopen("recent"),
  full: reopen("full"),
};
