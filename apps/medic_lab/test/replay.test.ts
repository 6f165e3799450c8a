import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openSession } from "@reactifact/core";
import { contextHash } from "@reactifact/replay";
import { sqliteStore } from "@reactifact/store-sqlite";
import { expect, test } from "vitest";
import { folderWith, jsonLines, modelServer, run } from "./helpers.js";

const QUESTION = "Does zorbex relieve cough?";
const PAPERS = { "papers/a.md": "Zorbex relieved cough.", "papers/b.md": "Zorbex did not relieve cough." };
const ASK = [QUESTION, "--corpus", "papers"];

test("a recorded run gives the same hash in another folder, with the model stopped and not configured", async () => {
  const [here, there] = [folderWith(PAPERS), folderWith(PAPERS)];
  const model = await modelServer();
  const recorded = await run([...ASK, "--record", "model.jsonl", "--json"], here, model.env);
  model.stop();
  const report = JSON.parse(recorded.stdout);
  expect(report).toMatchObject({ mode: "model", hash: expect.stringMatching(/^[0-9a-f]{64}$/) });

  const replay = [...ASK, "--replay", join(here, "model.jsonl")];
  expect(JSON.parse((await run([...replay, "--json"], there)).stdout)).toEqual(report);
  expect((await run(replay, there, model.env)).stdout.trim().split("\n").at(-1)).toBe(`Hash: ${report.hash}`);

  writeFileSync(join(there, "papers/b.md"), "Zorbex did not relieve cough at all.");
  expect(await run(replay, there)).toEqual({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/no answer.*at all/s),
  });
});

test("--questions is recorded and replayed whole", async () => {
  const questions = [QUESTION, "Does zorbex ease cough?", QUESTION].map((question) => ({ question }));
  const folder = folderWith({ ...PAPERS, "q.jsonl": jsonLines(questions) });
  const batch = ["--questions", "q.jsonl", "--corpus", "papers"];
  const { stdout } = await run([...batch, "--record", "model.jsonl"], folder, (await modelServer()).env);
  expect(await run([...batch, "--replay", "model.jsonl"], folder)).toMatchObject({ code: 0, stdout });
});

test("the hash is the stored session's, and changes with the evidence", async () => {
  const folder = folderWith(PAPERS);
  const hashOf = async (...args: string[]) => JSON.parse((await run([...args, "--json"], folder)).stdout).hash;
  const hash = await hashOf(...ASK, "--store", "s.db", "--session", "s");
  const store = sqliteStore(join(folder, "s.db"));
  expect(contextHash((await openSession(store, "s")).context)).toBe(hash);
  await store.close();
  expect(await hashOf(QUESTION, "--corpus", "papers/a.md")).not.toBe(hash);
});

test("--trace writes each turn with the scheduler's reasons, and no text of the papers", async () => {
  const folder = folderWith(PAPERS);
  await run([...ASK, "--trace", "out/trace.jsonl"], folder, (await modelServer()).env);
  const text = readFileSync(join(folder, "out/trace.jsonl"), "utf8");
  expect(JSON.parse(text)).toMatchObject({ outcome: "completed" });
  expect(text).toContain("past rankLimit 1");
  expect(text).not.toMatch(/zorbex/i);
});

test("a trace that cannot be written is an error, after the report", async () => {
  expect(await run([QUESTION, "--corpus", "papers/a.md", "--trace", "papers"], folderWith(PAPERS))).toEqual({
    code: 1,
    stdout: expect.stringContaining("Verdict: yes"),
    stderr: expect.stringMatching(/Trace sink.*papers/),
  });
});

test.each([
  [["--record", "r.jsonl"], /--record needs a model/],
  [["--replay", "missing.jsonl"], /missing\.jsonl/],
  [["--replay", "papers/a.md"], /not a recording/],
  [["--replay", "r.jsonl", "--offline"], /cannot be used with/],
  [["--replay", "r.jsonl", "--trace", "./r.jsonl"], /name the same file/],
])("%j fails with a message", async (args, message) => {
  expect(await run(args, folderWith(PAPERS))).toEqual({ code: 1, stdout: "", stderr: expect.stringMatching(message) });
});
