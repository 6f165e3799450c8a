import {
  type Agent,
  type JournalRecord,
  memoryStore,
  openSession,
  Runtime,
  type RuntimeSettings,
  type Session,
  type SessionOptions,
  type Store,
} from "../../src/index.js";
import { types } from "../helpers.js";

export const open = (store: Store, options: SessionOptions = {}) => openSession(store, "s", { types, ...options });

export function sessionTurn(session: Session, agents: Agent[], settings: Partial<RuntimeSettings> = {}) {
  return new Runtime({ session, agents, ...settings }).run();
}

export const outage = new Error("The store is down.");

/** A store whose next appends follow `script`: "lost" never lands, and "unconfirmed" lands and still rejects. */
export function flakyStore() {
  const inner = memoryStore();
  const script: ("ok" | "lost" | "unconfirmed")[] = [];
  const store: Store = {
    ...inner,
    async append(...args) {
      const fate = script.shift() ?? "ok";
      if (fate !== "lost") await inner.append(...args);
      if (fate !== "ok") throw outage;
    },
  };
  return { store, script };
}

/** The same store, with what it reads passed through `alter`. */
export function altered(store: Store, alter: (records: JournalRecord[]) => JournalRecord[]): Store {
  return { ...store, read: async (...args) => alter(await store.read(...args)) };
}

export const storedText = async (store: Store, from: number | "checkpoint" = 0) =>
  (await store.read("s", from)).map(({ body }) => body).join("");
