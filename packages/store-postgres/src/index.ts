export type { PostgresStoreOptions } from "./options.js";
export type { PostgresPool } from "./pool.js";
export { type PostgresStore, postgresStore } from "./store.js";
