import { join } from "node:path";
import { sqliteStore } from "@reactifact/store-sqlite";
import { storeCases, type WithStore } from "./store-cases.js";

export const sessionsFile = (folder: string): string => join(folder, "sessions.db");

export const withSqlite: WithStore = async (folder, task) => {
  const store = sqliteStore(sessionsFile(folder), { synchronous: "normal" });
  await task(store).finally(() => store.close());
};

export const trials = storeCases(withSqlite, 2000);
