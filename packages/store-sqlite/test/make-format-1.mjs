// How fixtures/format-1.db was made: node make-format-1.mjs NEW_FILE
// That file stands for what users have stored. Never make it again; give a new format a new fixture.
import { rejects } from "node:assert";
import { existsSync } from "node:fs";
import { openSession, Runtime } from "@reactifact/core";
import { sqliteStore } from "../dist/index.js";
import { agentsOf, everyKind, FIRST_TEXT, Job, Note, Sample, types } from "./format-1-program.mjs";

const path = process.argv[2];
if (!path || existsSync(path)) throw new Error("Name a file that does not exist yet.");
const store = sqliteStore(path);

const agents = agentsOf((name) => {
  if (name === "failed") throw new Error("The job failed.");
});

async function build(id) {
  const session = await openSession(store, id, { types });
  const { context } = session;
  const runtime = new Runtime({ session, agents });
  context.create(Sample, { value: everyKind }, { id: "sample" });
  context.create(Note, { text: FIRST_TEXT, tags: ["a", "b"], draft: true }, { id: "note" });
  context.create(Note, { text: "scrap", tags: [] }, { id: "scrap" });
  context.link("note", "cites", "sample");
  context.link("note", "cites", "scrap");
  context.link("sample", "mistake", "note");
  await runtime.run();

  context.update("note", { text: `${FIRST_TEXT} More.`, tags: ["a", "b", "c"], draft: undefined });
  context.unlink("sample", "mistake", "note");
  context.delete("scrap");
  for (const name of ["held", "failed", "deferred"]) context.create(Job, { name }, { id: name });
  await rejects(runtime.run({ budget: { maxRuns: 2, overflow: "defer" } }), /The job failed/);
  context.create(Job, { name: "unmatched" }, { id: "unmatched" });
  await session.save();
  return session;
}

// The same state three ways: as steps, in a checkpoint after them, and as the base that compacting leaves.
await build("steps");

const checkpointed = await build("checkpoint");
const churn = checkpointed.context.create(Sample, { value: 0 }, { id: "churn" });
for (let n = 1; (await store.read("checkpoint", "checkpoint"))[0].position === 0; n++) {
  checkpointed.context.update(churn, { value: `${n} `.repeat(200) });
  await checkpointed.save();
}
checkpointed.context.delete(churn);
await checkpointed.save();

await (await build("compacted \0\ud800")).compact({ keepCommits: 6 });
await store.close();
