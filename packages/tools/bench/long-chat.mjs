// Times one conversation in which each turn is a message, a tool call, its result and an answer.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Context, openSession, Runtime } from "@reactifact/core";
import { sqliteStore } from "@reactifact/store-sqlite";
import { defineTool, toolAgent } from "@reactifact/tools";
import { z } from "zod";

const add = defineTool({
  name: "add",
  input: z.object({ a: z.number(), b: z.number() }),
  execute: ({ a, b }) => a + b,
});
const agent = toolAgent({ name: "bot", tools: [add] });
let calls = 0;
const llm = {
  complete: async ({ messages }) =>
    messages.at(-1).role === "user"
      ? { text: "", toolCalls: [{ id: `call_${calls++}`, name: "add", arguments: { a: calls, b: 1 } }] }
      : { text: `It is ${messages.at(-1).content}.` },
};

async function chat(target, turns) {
  const runtime = new Runtime({ ...target, agents: agent.agents, llm });
  const started = performance.now();
  const cpu = process.cpuUsage();
  for (let turn = 0; turn < turns; turn++) {
    const { status } = await agent.chat(runtime, `What follows ${turn}?`);
    if (status !== "answered") throw new Error(`Turn ${turn} ended as ${status}.`);
  }
  const { user, system } = process.cpuUsage(cpu);
  const perTurn = (ms) => Number((ms / turns).toFixed(2));
  return { turns, "ms a turn": perTurn(performance.now() - started), "CPU ms a turn": perTurn((user + system) / 1000) };
}

async function onSqlite(turns) {
  const folder = mkdtempSync(join(tmpdir(), "long-chat-"));
  const store = sqliteStore(join(folder, "chat.db"), { synchronous: "normal" });
  let bytes = 0;
  const append = (id, record, ...rest) => {
    bytes += Buffer.byteLength(record.body);
    return store.append(id, record, ...rest);
  };
  const counting = new Proxy(store, { get: (_, key) => (key === "append" ? append : store[key]?.bind(store)) });
  const row = await chat({ session: await openSession(counting, "chat") }, turns);
  await store.close();
  rmSync(folder, { recursive: true });
  return { ...row, "journal bytes a turn": Math.round(bytes / turns) };
}

await chat({ context: new Context() }, 1000);
const rows = [];
for (const turns of [1000, 10_000]) rows.push({ in: "memory", ...(await chat({ context: new Context() }, turns)) });
for (const turns of [1000, 10_000]) rows.push({ in: "SQLite", ...(await onSqlite(turns)) });
console.table(rows);
