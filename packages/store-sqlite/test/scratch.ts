import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { type SqliteStoreOptions, sqliteStore } from "../src/index.js";

/** A path in a folder that is removed after the test. */
export function scratchPath() {
  const folder = mkdtempSync(join(tmpdir(), "reactifact-sqlite-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return join(folder, "sessions.db");
}

/** A store that is closed after the test. */
export function open(path: string, options?: SqliteStoreOptions) {
  const store = sqliteStore(path, options);
  onTestFinished(() => store.close());
  return store;
}
