import { deepStrictEqual, ok, strictEqual } from "node:assert";
import type { Store } from "@reactifact/core";
import { appendNext, expectCode, expectRecords, fill, recordAt, type StoreChecks } from "./store-records.js";

// Each group is one id to a store that cuts, folds, escapes, coerces or matches patterns.
const AWKWARD_IDS = [
  ["a", "A", "a ", " a", "a\n", "a\0", "a\0b", "a\0c", "\0", "\\u0000", "\\", "\\\\"],
  ["\ud800", "\udc00", "\ufffd", "\\ud800", "😀", "\uffff", "é", "e\u0301", "e"],
  ["%", "_", "*", "%61", "'", "''", '"', '"a"', "'; --", "$1", "?", "../a", "a/b"],
  ["1", "01", "1.0", "null", "__proto__", "constructor"],
  ["x".repeat(256), `${"x".repeat(255)}y`, "\ud800".repeat(256)],
].flat();

const CLOCK_SKEW_MS = 10 * 60_000;

async function listIds(store: Store, limit: number): Promise<string[]> {
  const ids: string[] = [];
  for (;;) {
    const page = await store.list({ after: ids.at(-1), limit });
    ok(page.length <= limit, `A page of at most ${limit} held ${page.length} sessions.`);
    for (const { id } of page) {
      ok(!ids.includes(id), `Session ${JSON.stringify(id)} was listed twice.`);
      ids.push(id);
    }
    if (page.length < limit) return ids;
  }
}

/** Ids, listing and deleting. */
export const sessionChecks: StoreChecks = {
  async "every string is a literal id"(store) {
    const recordOf = (id: string) => recordAt(0, { body: JSON.stringify(id) });
    for (const id of AWKWARD_IDS) await store.append(id, recordOf(id));
    deepStrictEqual((await listIds(store, 1)).sort(), AWKWARD_IDS.toSorted());
    for (const id of AWKWARD_IDS) {
      await expectRecords(store, id, 0, [recordOf(id)]);
      strictEqual(await store.delete(id), true, `Deleting ${JSON.stringify(id)} found no such session.`);
    }
    deepStrictEqual(await store.list(), []);
  },

  async "anything else is refused as an id"(store) {
    const records = await fill(store, "1", 1);
    for (const id of ["", "x".repeat(257), 1, null, undefined, ["1"], { id: "1" }] as string[]) {
      await expectCode(store.read(id, 0), "invalid_session_id");
      await expectCode(store.append(id, recordAt(0)), "invalid_session_id");
      await expectCode(store.trim(id, recordAt(0)), "invalid_session_id");
      await expectCode(store.delete(id), "invalid_session_id");
    }
    await expectRecords(store, "1", 0, records);
  },

  async "list gives each session's last position and time"(store) {
    await fill(store, "s", 3, [2]);
    const [first] = await store.list();
    await store.trim("s", recordAt(2));
    await expectCode(appendNext(store, "s", recordAt(2)), "session_conflict");
    deepStrictEqual(await store.list(), [first]);
    await appendNext(store, "s", recordAt(3));
    const [second] = await store.list();
    ok(first && second);
    deepStrictEqual([first.id, first.position, second.position], ["s", 2, 3]);
    strictEqual(typeof first.updatedAt, "number");
    ok(Math.abs(first.updatedAt - Date.now()) < CLOCK_SKEW_MS, `${first.updatedAt} is not now in epoch milliseconds.`);
    ok(second.updatedAt >= first.updatedAt, "An append moved updatedAt back.");
  },

  async "list pages in one order, 100 at a time by default"(store) {
    const created = Array.from({ length: 105 }, (_, n) => `s${(n * 37) % 105}`);
    for (const id of created) await fill(store, id, 1);
    const ids = await listIds(store, 1000);
    deepStrictEqual(ids.toSorted(), created.toSorted());
    deepStrictEqual(
      (await store.list()).map(({ id }) => id),
      ids.slice(0, 100),
    );
    await appendNext(store, "s50", recordAt(1));
    for (const limit of [7, 50, 105]) deepStrictEqual(await listIds(store, limit), ids);
  },

  async "list continues after an id that has been deleted"(store) {
    for (const id of ["b", "d", "a", "c"]) await fill(store, id, 1);
    const [, after = "", ...rest] = await listIds(store, 10);
    await store.delete(after);
    deepStrictEqual(
      (await store.list({ after })).map(({ id }) => id),
      rest,
    );
  },

  async "list refuses a limit that is not a whole number from 1"(store) {
    for (const limit of [0, -1, 1.5, Number.NaN]) await expectCode(store.list({ limit }), "invalid_argument");
  },

  async "delete removes that session alone, and says whether it existed"(store) {
    const before = await fill(store, "r", 2);
    await fill(store, "s", 3);
    const after = await fill(store, "t", 2);
    deepStrictEqual([await store.delete("s"), await store.delete("s")], [true, false]);
    await expectRecords(store, "s", 0, []);
    await expectRecords(store, "r", 0, before);
    await expectRecords(store, "t", 0, after);
    deepStrictEqual((await listIds(store, 10)).sort(), ["r", "t"]);
  },

  async "a deleted session stops its old writer, and its id starts afresh"(store) {
    await fill(store, "s", 4, [3]);
    await store.delete("s");
    await expectCode(appendNext(store, "s", recordAt(4)), "session_conflict");
    const records = await fill(store, "s", 2);
    await expectRecords(store, "s", 0, records);
    await expectRecords(store, "s", "checkpoint", records);
  },
};
