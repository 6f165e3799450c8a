import { type Agent, consume, defineAgent, memoryStore, openSession, Runtime } from "@reactifact/core";
import { expect, test, vi } from "vitest";
import { verify } from "../src/index.js";
import { answerer, changed, Note, Question } from "./fixtures.js";

const oneRun = { maxRuns: 1, overflow: "defer" } as const;

async function backlog(agents: Agent[], texts: string[]) {
  const store = memoryStore();
  const session = await openSession(store, "s");
  for (const [at, text] of texts.entries()) session.context.create(Question, { text }, { id: `q${at}` });
  const runtime = new Runtime({ session, agents, budget: oneRun });
  return { store, context: session.context, runtime };
}

test.each([false, true])("deferred work may stop matching and match again (whenIdle: %s)", async (whenIdle) => {
  const open = consume(Question, { on: ["created"], when: ({ data }) => data.text === "open" });
  const agents = [changed(answerer, { consumes: [open], whenIdle })];
  const { store, context, runtime } = await backlog(agents, ["open", "open", "open"]);
  for (const text of ["closed", "open"]) {
    await runtime.run();
    context.update("q2", { text });
  }
  await runtime.run();
  expect(await verify(store, "s", { agents, execute: agents })).toMatchObject({ summary: "identical", executed: 3 });
});

test("deferred work that today's guard refuses when its turn comes no longer wakes", async () => {
  const { store, runtime } = await backlog([answerer], ["a", "b"]);
  await runtime.run();
  await runtime.run();
  const first = consume(Question, { when: (_question, context) => context.count("Answer") === 0 });
  const { difference } = await verify(store, "s", { agents: [changed(answerer, { consumes: [first] })], execute: [] });
  expect(difference).toMatchObject({ kind: "no_longer_wakes", version: 4, event: { artifactId: "q1" } });
});

test("a backlog is matched no more often than the session matched it", async () => {
  const when = vi.fn(() => true);
  const agents = [changed(answerer, { consumes: [consume(Question, { when })] })];
  const { store, runtime } = await backlog(agents, Array(50).fill("why?"));
  for (let turn = 0; turn < 50; turn++) await runtime.run();
  const inSession = when.mock.calls.length;
  when.mockClear();
  expect(await verify(store, "s", { agents, execute: [] })).toMatchObject({ summary: "identical", played: 50 });
  expect(when.mock.calls.length).toBeLessThanOrEqual(inSession);
});

test("a resumed generation calls recover only where an executed run fails", async () => {
  const send = vi.fn().mockRejectedValueOnce(new Error("down"));
  const mailer = defineAgent({ name: "mailer", consumes: [Question], run: () => send() });
  const { store, context, runtime } = await backlog([mailer], ["why?"]);
  await expect(runtime.run()).rejects.toThrow("down");
  context.create(Note, {});
  await runtime.run();
  const recover = vi.fn();
  const agents = [changed(mailer, { recover })];
  for (const execute of [[], agents]) expect((await verify(store, "s", { agents, execute })).summary).toBe("identical");
  expect(recover).not.toHaveBeenCalled();
  send.mockRejectedValue(new Error("down"));
  expect(await verify(store, "s", { agents, execute: agents })).toMatchObject({ identical: true, failures: [] });
  expect(recover).toHaveBeenCalledOnce();
});

test("a held run commits though it no longer matches, after its failed sibling was dropped", async () => {
  const held = changed(answerer, {
    consumes: [consume(Question, { when: (_question, context) => context.count(Note) === 0 })],
  });
  const agents = [
    held,
    defineAgent({ name: "broken", consumes: [Question], run: () => Promise.reject(Error("down")) }),
  ];
  const { store, context, runtime } = await backlog(agents, ["why?"]);
  await expect(runtime.run({ budget: { maxRuns: 2 } })).rejects.toThrow("down");
  context.create(Note, {});
  context.discardPending(({ agent }) => agent === "broken");
  await runtime.run();
  expect(await verify(store, "s", { agents, execute: [held], types: [Note] })).toMatchObject({
    summary: "identical",
    to: 3,
  });
});
