import { memoryStore, openSession, type Store } from "@reactifact/core";
import { contextHash } from "@reactifact/replay";
import { expect, test } from "vitest";
import { readAnswer, saveAnswer } from "../src/answers.js";
import { runIncident } from "./incident.js";
import { ask, json, reactifact, scratch } from "./run.js";

test("an answer is saved once, and the app's next turn acts on it", async () => {
  const { file, store } = scratch();
  await runIncident(store, "s");
  expect((await reactifact("answer", file, "s", "rollback", "maybe")).stderr).toContain('options "yes", "no"');
  expect((await reactifact("answer", file, "s", "report", "yes")).stderr).toContain('Open: "rollback"');
  expect(await json("answer", file, "s", "rollback", "yes")).toMatchObject({ answer: "yes", version: 7 });
  await expect(json("answer", file, "s", "rollback", "no")).rejects.toThrow("already_answered");
  expect((await runIncident(store, "s")).context.get("report")?.data).toMatchObject({ status: "rolled back" });
});

test.each<[string, unknown, unknown[]?]>([
  ["ship it", "ship it"],
  ["true", true],
  ["-5", -5],
  ['{"euros": 40}', { euros: 40 }],
  ["007", "007"],
  ["1.10", "1.10"],
  ["12345678901234567890", "12345678901234567890"],
  ["1", "1", ["1", "2"]],
  ["1.50", 1.5, [1.5, 2]],
  ["[none]", "[none]", ["[none]"]],
])("%s is read as %j", (typed, value, options) => {
  expect(readAnswer(typed, options)).toEqual(value);
});

test("broken JSON is refused, unless it is meant as text", async () => {
  const { file, store } = scratch();
  await ask(store, "s", "q");
  expect((await reactifact("answer", file, "s", "q", "{euros: 40}")).stderr).toContain("not JSON");
  expect((await json("answer", file, "s", "q", "{euros: 40}", "--text")).answer).toBe("{euros: 40}");
});

test("an answer that races another writer lands after it", async () => {
  const store = memoryStore();
  await ask(store, "s", "q");
  let rival: Promise<void> | undefined;
  const raced: Store = {
    ...store,
    async append(...args) {
      rival ??= ask(store, "s", "other");
      await rival;
      return store.append(...args);
    },
  };
  await saveAnswer(raced, "s", "q", () => "yes");
  expect((await openSession(store, "s")).context.pendingQuestions().map(({ id }) => id)).toEqual(["other"]);
});

test("a fork carries on from its version, and never replaces a session", async () => {
  const { file, store } = scratch();
  const { context } = await runIncident(store, "s");
  await json("fork", file, "s", "copy", "--at", "1");
  expect((await reactifact("fork", file, "copy", "s")).stderr).toContain("exists already");
  expect((await openSession(store, "copy")).context.version).toBe(1);
  expect(contextHash((await runIncident(store, "copy")).context)).toBe(contextHash(context));
  expect((await openSession(store, "s")).context.version).toBe(context.version);
});

test("delete needs --yes where it cannot ask, and removes even a damaged session", async () => {
  const { file, store } = scratch();
  await ask(store, "kept", "q");
  await store.append("damaged", { position: 0, checksum: 1, checkpoint: false, body: "{}" });
  expect(await reactifact("delete", file, "kept")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("--yes"),
  });
  await json("delete", file, "damaged", "--yes");
  expect((await store.list()).map(({ id }) => id)).toEqual(["kept"]);
});
