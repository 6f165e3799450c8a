import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import {
  assertSessionId,
  type JournalRecord,
  pageOf,
  ReactifactError,
  type SessionInfo,
  type Store,
  sessionConflict,
} from "@reactifact/core";
import { appendInDoubt, isPassing, leavesDoubt, storeFailure } from "./errors.js";
import { decodeId, encodeId, ensureLayout, tablesIn } from "./layout.js";
import { type PostgresStoreOptions, settingsOf } from "./options.js";
import { holdPool, type PostgresPool } from "./pool.js";
import { statementsFor } from "./statements.js";

export interface PostgresStore extends Store {
  /** Waits for the calls under way, then ends the pool if the store made it. A caller's pool stays open. */
  close(): Promise<void>;
}

const PAUSE_STEP_MS = 50;
const LONGEST_PAUSE_MS = 1000;

/** Keeps sessions in PostgreSQL. The first call connects, and creates the tables if need be. */
export function postgresStore(poolOrUrl: PostgresPool | string, options: PostgresStoreOptions = {}): PostgresStore {
  const settings = settingsOf(options);
  const { pool, release } = holdPool(poolOrUrl, settings.timeoutMs);
  const sql = statementsFor(tablesIn(settings.schema));
  const calls = new Set<Promise<unknown>>();
  let layout: Promise<void> | undefined;
  let closing: Promise<void> | undefined;

  async function use<T>(operation: () => Promise<T>): Promise<T> {
    if (closing) throw new ReactifactError("store_closed", "This PostgreSQL store is closed. Open a new one.");
    // Not retried, so that a wrong address fails at once; the next call starts over.
    layout ??= ensureLayout(pool, settings).catch((error) => {
      layout = undefined;
      throw error;
    });
    const call = layout.then(operation);
    calls.add(call);
    try {
      return await call;
    } catch (error) {
      throw storeFailure(error);
    } finally {
      calls.delete(call);
    }
  }

  /** Only for what is safe to send twice. */
  async function retrying<T>(attempt: () => Promise<T>): Promise<T> {
    let deadline: number | undefined;
    for (let retries = 0; ; retries++) {
      try {
        return await attempt();
      } catch (error) {
        deadline ??= performance.now() + settings.reconnectMs;
        if (!isPassing(error) || (retries > 0 && performance.now() >= deadline)) throw error;
      }
      await sleep(Math.min(retries * PAUSE_STEP_MS, LONGEST_PAUSE_MS));
    }
  }

  async function query<Row>(statement: string, ...values: unknown[]): Promise<Row[]> {
    return (await retrying(() => pool.query(statement, values))).rows as Row[];
  }

  // After a lost connection the statement is sent again, not merely looked up: the first may still be running, and
  // the second waits for its row lock. At most one of them lands, and the append's id then says whose record it is.
  async function append(session: string, record: JournalRecord, previousChecksum: number | undefined): Promise<void> {
    const { position, checksum, checkpoint, body } = record;
    const appendId = randomUUID();
    const id = encodeId(session);
    const values = [id, position, checksum, checkpoint, body, appendId];
    let doubt: unknown;

    async function send(): Promise<boolean> {
      try {
        const sent =
          position === 0 ? pool.query(sql.create, values) : pool.query(sql.extend, [...values, previousChecksum]);
        return (await sent).rowCount === 1;
      } catch (error) {
        if (leavesDoubt(error)) doubt = error;
        throw error;
      }
    }

    let found: { append_id: string | null; trimmed: boolean } | undefined;
    try {
      if (await retrying(send)) return;
      if (doubt) [found] = await query<typeof found>(sql.findAppend, id, position);
    } catch (error) {
      throw doubt ? appendInDoubt(session, position, error) : error;
    }
    if (found?.trimmed) throw appendInDoubt(session, position, doubt);
    if (found?.append_id !== appendId) throw sessionConflict(session, position);
  }

  return {
    async read(session, from) {
      assertSessionId(session);
      return use(() => query<JournalRecord>(sql.read, encodeId(session), from === "checkpoint" ? null : from));
    },
    async append(session, record, previousChecksum) {
      assertSessionId(session);
      await use(() => append(session, record, previousChecksum));
    },
    async trim(session, { position, checksum }) {
      assertSessionId(session);
      await use(() => query(sql.trim, encodeId(session), position, checksum));
    },
    async list(listOptions) {
      const { after = "", limit } = pageOf(listOptions);
      const page = await use(() => query<SessionInfo>(sql.list, encodeId(after), limit));
      return page.map((info) => ({ ...info, id: decodeId(info.id) }));
    },
    async delete(session) {
      assertSessionId(session);
      // Sent once only: a repeat could remove a session that was created in between.
      return (await use(() => pool.query(sql.delete, [encodeId(session)]))).rowCount === 1;
    },
    close() {
      closing ??= Promise.allSettled(calls).then(release);
      return closing;
    },
  };
}
