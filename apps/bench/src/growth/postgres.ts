import { randomUUID } from "node:crypto";
import { postgresStore } from "@reactifact/store-postgres";
import { storeCases } from "./store-cases.js";

// Each pass leaves a schema behind, so the server must be a throwaway one.
export const trials = storeCases(async (_folder, task) => {
  const store = postgresStore(process.env.POSTGRES_URL ?? "", { schema: `bench_${randomUUID().replaceAll("-", "")}` });
  await task(store).finally(() => store.close());
}, 200);
