import { DeltaValue, StateSchema } from "@langchain/langgraph";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import { z } from "zod";
import { openDatabase, reopening, saving } from "../dist/compare/database.js";
import { checked } from "../dist/compare/work.js";
import { chatGraph } from "./langgraph.mjs";

const THREAD = { configurable: { thread_id: "chat" }, recursionLimit: 1_000_000 };

function deltaState(snapshotFrequency) {
  const reducer = (messages, writes) => messages.concat(...writes);
  return new StateSchema({
    messages: new DeltaValue(
      z.array(z.string()).default(() => []),
      { reducer, snapshotFrequency },
    ),
  });
}

async function withGraph(file, State, n, task) {
  const database = openDatabase(file);
  const { messages } = await task(chatGraph(State, n).compile({ checkpointer: new SqliteSaver(database) }));
  database.close();
  return messages;
}

const grow = (State, durability) =>
  saving((file, n) => withGraph(file, State, n, (graph) => graph.invoke({ messages: [] }, { ...THREAD, durability })));

const Delta = deltaState();

export const trials = checked({
  grow: grow(Delta, "sync"),
  "grow: async durability": grow(Delta, "async"),
  "grow: a snapshot every 1,000 steps": grow(deltaState(1000), "sync"),
  reopen: reopening((file) => withGraph(file, Delta, 0, async (graph) => (await graph.getState(THREAD)).values)),
});
