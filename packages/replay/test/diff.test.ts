import { Context } from "@reactifact/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { contextHash, type Diff, diff, diffVersions, formatDiff } from "../src/index.js";
import { Note, Question } from "./fixtures.js";

test("compares forks down to fields and links", () => {
  const base = new Context();
  base.create(Note, { items: [{ name: "a" }], "odd key": 1, when: new Date(1) }, { id: "kept" });
  base.create(Note, {}, { id: "gone" });
  base.link("kept", "cites", "gone");
  const fork = base.fork();
  fork.update("kept", { items: [{ name: "b" }, 2], "odd key": undefined, when: new Date(1), constructor: 3 });
  fork.delete("gone");
  fork.create(Question, { text: "new" }, { id: "gone" });
  fork.link("gone", "asks", "kept");
  const changes = diff(base, fork);
  expect(changes.changed[0]?.fields[0]).toEqual({
    path: ["items", 0, "name"],
    field: "items[0].name",
    before: "a",
    after: "b",
  });
  expect(formatDiff(changes).split("\n")).toEqual([
    '- Note "gone" {}',
    '+ Question "gone" {"text":"new"}',
    '~ Note "kept"',
    '    items[0].name: "a" -> "b"',
    "    items[1]: nothing -> 2",
    '    ["odd key"]: 1 -> nothing',
    "    constructor: nothing -> 3",
    '- link "kept" -cites-> "gone"',
    '+ link "gone" -asks-> "kept"',
  ]);
  expect(formatDiff(diff(fork, fork.fork()))).toBe("identical");
});

test("prints the place at which long texts differ, and no control code", () => {
  const context = new Context();
  context.create(Note, { text: `${"x".repeat(900)}old` }, { id: "\u009b2J" });
  context.update("\u009b2J", { text: `${"x".repeat(900)}new\u202e\u001b` });
  context.link("\u009b2J", "a\nb", "\u009b2J");
  const lines = formatDiff(diffVersions(context, 1)).split("\n");
  expect(lines[1]).toMatch(/^ {4}text: …x{40}old" -> …x{40}new\\u202e\\u001b"$/);
  expect(lines).toHaveLength(3);
  expect(lines.join("")).not.toMatch(/\p{Cc}/u);
});

test("diffVersions, diff and contextHash agree on any two versions", () => {
  const id = fc.constantFrom("a", "b", "c");
  const writes = fc.array(fc.tuple(fc.nat(6), id, id), { minLength: 10, maxLength: 30 });
  const sorted = (changes: Diff) => formatDiff(changes).split("\n").sort();
  const property = fc.property(writes, fc.nat(), fc.nat(), (steps, first, second) => {
    const context = new Context();
    for (const [kind, from, to] of steps) {
      if (kind === 0 || !context.get(from)) context.create(Note, { to }, { id: from });
      else if (kind === 1) context.delete(from);
      else if (context.get(to)) context[kind > 3 ? "link" : "unlink"](from, "near", to);
    }
    const [from, to] = [first % (context.version + 1), second % (context.version + 1)];
    const whole = diff(context.at(from), context.at(to));
    expect(sorted(diffVersions(context, from, to))).toEqual(sorted(whole));
    expect(whole.identical).toBe(contextHash(context.at(from)) === contextHash(context.at(to)));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
