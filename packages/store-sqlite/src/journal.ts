import type { JournalRecord, SessionInfo } from "@reactifact/core";
import type { Database } from "better-sqlite3";
import { decodeId, encodeId, SESSION_SPAN } from "./layout.js";

/** The store's operations, synchronous. Each is one statement or one transaction. */
export interface Journal {
  read(session: string, from: number | "checkpoint"): JournalRecord[];
  /** Whether the record was the next one, and so was added. */
  append(session: string, record: JournalRecord, previousChecksum: number | undefined): boolean;
  trim(session: string, position: number, checksum: number): void;
  list(after: string | undefined, limit: number): SessionInfo[];
  delete(session: string): boolean;
}

const END = `base + ${SESSION_SPAN - 1}`;
const OWN_KEYS = `key BETWEEN base AND ${END}`;
const LAST_KEY = `(SELECT max(key) FROM reactifact_records WHERE ${OWN_KEYS})`;
const LAST_CHECKPOINT = `(
  SELECT max(key) FROM reactifact_records INDEXED BY reactifact_checkpoints WHERE checkpoint AND ${OWN_KEYS})`;

// CROSS JOIN fixes the order of the loops, whatever statistics the database's owner has gathered.
const WITH_RECORDS = "reactifact_sessions CROSS JOIN reactifact_records";

const readFrom = (firstKey: string): string => `
  SELECT key - base, checksum, checkpoint, body FROM ${WITH_RECORDS}
  WHERE key BETWEEN ${firstKey} AND ${END} AND id = ? ORDER BY key`;

export function prepareJournal(database: Database): Journal {
  type Row = [position: number, checksum: number, checkpoint: number, body: string];
  const readFromPosition = database.prepare<unknown[], Row>(readFrom("base + ?")).raw();
  const readFromCheckpoint = database.prepare<unknown[], Row>(readFrom(`coalesce(${LAST_CHECKPOINT}, base)`)).raw();
  const insertSession = database.prepare(`
    INSERT INTO reactifact_sessions
    VALUES (?, coalesce((SELECT max(base) FROM reactifact_sessions) + ${SESSION_SPAN}, 0)) ON CONFLICT DO NOTHING`);
  const insertFirst = database.prepare(
    "INSERT INTO reactifact_records SELECT base, ?, ?, ?, ? FROM reactifact_sessions WHERE id = ?",
  );
  const insertNext = database.prepare(`
    INSERT INTO reactifact_records SELECT key + 1, ?, ?, ?, ? FROM ${WITH_RECORDS}
    WHERE id = ? AND key = ${LAST_KEY} AND key + 1 - base = ? AND checksum = ?`);
  const deleteBefore = database.prepare(`
    WITH kept AS (
      SELECT base, key FROM ${WITH_RECORDS} WHERE id = ? AND key = base + ? AND ${OWN_KEYS} AND checksum = ?)
    DELETE FROM reactifact_records WHERE key >= (SELECT base FROM kept) AND key < (SELECT key FROM kept)`);
  const selectPage = database.prepare<unknown[], SessionInfo>(`
    SELECT id, key - base AS position, appended_at AS updatedAt FROM ${WITH_RECORDS}
    WHERE id > ? AND key = ${LAST_KEY} ORDER BY id LIMIT ?`);
  const deleteRecords = database.prepare(`
    WITH session AS (SELECT base FROM reactifact_sessions WHERE id = ?)
    DELETE FROM reactifact_records WHERE key BETWEEN (SELECT base FROM session) AND (SELECT ${END} FROM session)`);
  const deleteSession = database.prepare("DELETE FROM reactifact_sessions WHERE id = ?");

  const create = database.transaction(
    (id: string, columns: unknown[]) => insertSession.run(id).changes > 0 && insertFirst.run(columns, id).changes > 0,
  ).immediate;
  const remove = database.transaction((id: string) => {
    deleteRecords.run(id);
    return deleteSession.run(id).changes > 0;
  }).immediate;

  return {
    read(session, from) {
      const id = encodeId(session);
      const rows = from === "checkpoint" ? readFromCheckpoint.all(id) : readFromPosition.all(Math.max(from, 0), id);
      return rows.map((row) => ({ position: row[0], checksum: row[1], checkpoint: row[2] === 1, body: row[3] }));
    },
    append(session, { position, checksum, checkpoint, body }, previousChecksum) {
      const columns = [checksum, checkpoint ? 1 : 0, Date.now(), body];
      if (position === 0) return create(encodeId(session), columns);
      return insertNext.run(columns, encodeId(session), position, previousChecksum ?? null).changes > 0;
    },
    trim(session, position, checksum) {
      deleteBefore.run(encodeId(session), position, checksum);
    },
    list: (after, limit) =>
      selectPage.all(encodeId(after ?? ""), limit).map((info) => ({ ...info, id: decodeId(info.id) })),
    delete: (session) => remove(encodeId(session)),
  };
}
