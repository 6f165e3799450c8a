import { deepStrictEqual, strictEqual } from "node:assert";
import type { Store } from "@reactifact/core";
import { appendNext, expectCode, expectRecords, fill, recordAt, type StoreChecks } from "./store-records.js";

const CONFLICT = "session_conflict";

async function race(store: Store, position: number): Promise<void> {
  const earlier = await fill(store, "s", position);
  const rivals = Array.from({ length: 8 }, (_, n) => recordAt(position, { checksum: n, body: `{"rival":${n}}` }));
  const appends = rivals.map((record) => appendNext(store, "s", record));
  const results = await Promise.allSettled(appends);
  const winners = rivals.filter((_, n) => results[n]?.status === "fulfilled");
  strictEqual(winners.length, 1, `${winners.length} of ${rivals.length} appends at one position succeeded.`);
  for (const lost of appends.filter((_, n) => results[n]?.status === "rejected")) await expectCode(lost, CONFLICT);
  await expectRecords(store, "s", 0, [...earlier, ...winners]);
}

/** Reading, appending and trimming within one session. */
export const journalChecks: StoreChecks = {
  async "read finds nothing in an unknown session, and does not create it"(store) {
    await expectRecords(store, "s", 0, []);
    await expectRecords(store, "s", "checkpoint", []);
    deepStrictEqual(await store.list(), []);
  },

  async "read returns records in order, from any position"(store) {
    const records = await fill(store, "s", 120, [5]);
    for (const from of [0, 1, 9, 10, 119, 120, 5000]) await expectRecords(store, "s", from, records.slice(from));
  },

  async "read begins at the last checkpoint, or at the first record if there is none"(store) {
    const plain = await fill(store, "plain", 12);
    const marked = await fill(store, "marked", 12, [0, 2, 10]);
    const last = await fill(store, "last", 3, [2]);
    await expectRecords(store, "plain", "checkpoint", plain);
    await expectRecords(store, "marked", "checkpoint", marked.slice(10));
    await expectRecords(store, "last", "checkpoint", last.slice(2));
  },

  async "read returns a list that is the caller's own"(store) {
    const records = await fill(store, "s", 2);
    const kept = await store.read("s", 0);
    await appendNext(store, "s", recordAt(2));
    strictEqual(kept.length, 2, "An append changed the result of an earlier read.");
    if (!Object.isFrozen(kept)) kept.pop();
    await expectRecords(store, "s", 0, [...records, recordAt(2)]);
  },

  async "append keeps a body exactly, whatever its text or size"(store) {
    const bodies = [
      '{ "b":1,  "a":2, "a":3.0, "n":1e400, "big":12345678901234567890 }',
      JSON.stringify(["\0", "\ud800", "'; --", "\\", "$1 ? %s", "é e\u0301 字 😀 \u2028 \ufeff \uffff"]),
      "007",
      JSON.stringify("字a".repeat(1_000_000)),
    ];
    for (const [position, body] of bodies.entries()) await appendNext(store, "s", recordAt(position, { body }));
    const found = await store.read("s", 0);
    const changed = bodies.findIndex((body, position) => found[position]?.body !== body);
    strictEqual(changed, -1, `This body came back changed: ${bodies[changed]?.slice(0, 100)}`);
  },

  async "append keeps every signed 32-bit checksum"(store) {
    const records = [0, -1, 2 ** 31 - 1, -(2 ** 31), 1].map((checksum, at) => recordAt(at, { checksum }));
    for (const record of records) await store.append("s", record, records[record.position - 1]?.checksum);
    await expectRecords(store, "s", 0, records);
  },

  async "append refuses a position that is taken, even for an identical record"(store) {
    const records = await fill(store, "s", 3);
    for (const record of records) {
      await expectCode(appendNext(store, "s", record), CONFLICT);
      await expectCode(appendNext(store, "s", { ...record, checkpoint: true, body: "{}" }), CONFLICT);
    }
    await expectRecords(store, "s", "checkpoint", records);
  },

  async "append refuses to leave a gap"(store) {
    await expectCode(appendNext(store, "s", recordAt(1)), CONFLICT);
    deepStrictEqual(await store.list(), []);
    const records = await fill(store, "s", 2);
    await expectCode(store.append("s", recordAt(3), recordAt(1).checksum), CONFLICT);
    await expectRecords(store, "s", 0, records);
  },

  async "append refuses to follow a record with another checksum"(store) {
    const records = await fill(store, "s", 2);
    await expectCode(store.append("s", recordAt(2), recordAt(0).checksum), CONFLICT);
    await expectCode(store.append("s", recordAt(2), 0), CONFLICT);
    await expectRecords(store, "s", 0, records);
    await appendNext(store, "s", recordAt(2));
  },

  "append lets one of several writers create a session": (store) => race(store, 0),

  "append lets one of several writers extend a session": (store) => race(store, 2),

  async "append keeps sessions apart when they are written together"(store) {
    const ids = ["a", "b", "c", "d", "e", "f"];
    const written = await Promise.all(ids.map((id, n) => fill(store, id, 10 + n, [n])));
    for (const [n, id] of ids.entries()) await expectRecords(store, id, "checkpoint", written[n]?.slice(n) ?? []);
  },

  async "trim removes the earlier records of that session alone"(store) {
    const before = await fill(store, "r", 6, [3]);
    const records = await fill(store, "s", 6, [1, 3]);
    const after = await fill(store, "t", 6, [3]);
    await store.trim("s", recordAt(3));
    await store.trim("s", recordAt(3));
    await expectRecords(store, "s", 0, records.slice(3));
    await expectRecords(store, "s", "checkpoint", records.slice(3));
    await expectRecords(store, "r", 0, before);
    await expectRecords(store, "t", 0, after);
  },

  async "trim does nothing unless the session holds that record"(store) {
    const records = await fill(store, "s", 4, [2]);
    await store.trim("s", { position: 2, checksum: 7 });
    await store.trim("s", recordAt(4));
    await store.trim("unknown", recordAt(2));
    await expectRecords(store, "s", 0, records);
  },

  async "trim frees no position for another append"(store) {
    const records = await fill(store, "s", 4, [3]);
    await store.trim("s", recordAt(3));
    for (const record of records) await expectCode(appendNext(store, "s", record), CONFLICT);
    await appendNext(store, "s", recordAt(4));
    await expectRecords(store, "s", 0, [...records.slice(3), recordAt(4)]);
  },

  async "read sees one moment while a session is extended and trimmed"(store) {
    await fill(store, "s", 1, [0]);
    async function write(): Promise<void> {
      for (let position = 1; position <= 40; position++) {
        const record = recordAt(position, { checkpoint: position % 2 === 0 });
        await appendNext(store, "s", record);
        if (record.checkpoint) await store.trim("s", record);
      }
    }
    async function watch(): Promise<void> {
      for (let reads = 0; reads < 60; reads++) {
        const [first, ...rest] = await store.read("s", "checkpoint");
        strictEqual(first?.checkpoint, true, "A read did not begin at a checkpoint.");
        const expected = rest.length === 0 ? [] : [first.position + 1];
        deepStrictEqual(
          rest.map((record) => record.position),
          expected,
        );
      }
    }
    for (const result of await Promise.allSettled([write(), watch()])) {
      if (result.status === "rejected") throw result.reason;
    }
  },
};
