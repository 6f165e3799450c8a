import { messageOf, ReactifactError } from "@reactifact/core";
import { postgresStore } from "@reactifact/store-postgres";
import { Client, Connection } from "@temporalio/client";

export const temporalAddress = process.env.TEMPORAL_ADDRESS || "127.0.0.1:7233";

function openStore(): ReturnType<typeof postgresStore> {
  const url = process.env.POSTGRES_URL;
  if (url) return postgresStore(url);
  throw new ReactifactError("invalid_argument", "Set POSTGRES_URL, such as postgres://localhost/reactifact.");
}

export function unreachable(cause: unknown): never {
  const problem = `Temporal does not answer at ${temporalAddress} (${messageOf(cause)})`;
  throw new ReactifactError("temporal_failed", `${problem}. Start it, or set TEMPORAL_ADDRESS.`, { cause });
}

export async function withTemporal<T>(use: (client: Client) => Promise<T>): Promise<T> {
  const connection = await Connection.connect({ address: temporalAddress, connectTimeout: "5s" }).catch(unreachable);
  try {
    return await use(new Client({ connection }));
  } finally {
    await connection.close();
  }
}

export async function withStore<T>(use: (store: ReturnType<typeof openStore>) => Promise<T>): Promise<T> {
  const store = openStore();
  try {
    return await use(store);
  } finally {
    await store.close();
  }
}
