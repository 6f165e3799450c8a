import { createHash } from "node:crypto";
import { Context, openSession } from "@reactifact/core";
import { expect, test, vi } from "vitest";
import { contextHash } from "../src/index.js";
import { answerer, Note, Question, storeWith } from "./fixtures.js";

function hashOf(data: Record<string, unknown>): string {
  const context = new Context();
  context.create(Note, data, { id: "a" });
  return contextHash(context);
}

test("hashes exactly the documented text", () => {
  const context = new Context();
  context.create(Note, { z: [1n, new Date(5)], é: new Set([2, 1]) }, { id: "b" });
  context.create(Question, { text: "why?" }, { id: "a" });
  context.link("b", "about", "a");
  const text = [
    "reactifact-context-1",
    'artifact "a" "Question" {"text":"why?"}',
    'artifact "b" "Note" {"z":[1n,Date(5)],"é":Set(1,2)}',
    'link ["b","about","a"]\n',
  ].join("\n");
  expect(contextHash(context)).toBe(createHash("sha256").update(text).digest("hex"));
});

test("ignores times, and a session's types", async () => {
  const first = await storeWith({ agents: [answerer] });
  const clock = vi.spyOn(Date, "now").mockReturnValue(7);
  const second = await storeWith({ agents: [answerer] });
  clock.mockRestore();
  const reopened = await openSession(second.store, "s", { history: "recent" });
  expect(contextHash(reopened.context)).toBe(contextHash(first.session.context));
});

test("depends on the state and not on the way there", () => {
  const context = new Context();
  context.create(Note, { b: 2, a: 0 }, { id: "a" });
  context.delete(context.create(Note, {}));
  context.update("a", { a: 1 });
  expect(contextHash(context)).toBe(hashOf({ a: 1, b: 2 }));
  expect(contextHash(context.at(1))).toBe(hashOf({ a: 0, b: 2 }));
});

test("tells apart values that JSON or UTF-8 would merge", () => {
  const values = [0, -0, "0", 0n, null, new Date(0), new Date(0).toISOString(), [], {}, new Set(), "\ud800", "\ud801"];
  expect(new Set(values.map((value) => hashOf({ value }))).size).toBe(values.length);
});

test("refuses a session in place of its context", async () => {
  const { session } = await storeWith({ agents: [] });
  expect(() => contextHash(session as never)).toThrow(/session\.context/);
});
