import { expect, test } from "vitest";
import { z } from "zod";
import {
  absent,
  Context,
  consume,
  correlate,
  defineAgent,
  defineArtifact,
  isReactifactError,
  join,
  Runtime,
} from "../src/index.js";
import { agent, failure, Note, Task, withTasks } from "./helpers.js";

const twin = defineArtifact("Task", z.object({ other: z.string() }));
const runtime = (options) => new Runtime({ context: new Context(), agents: [], ...options });
const culprit = (settings) => defineAgent({ name: "culprit", consumes: [Task], run() {}, ...settings });
const key = () => "k";

test.each<[string, () => unknown, string]>([
  ["two agents of one name", () => runtime({ agents: [culprit({}), culprit({})] }), "culprit"],
  [
    "two types of one name in a runtime",
    () => runtime({ agents: [agent("w", [Task]), culprit({ consumes: [twin] })] }),
    "Task",
  ],
  ["two types of one name in an agent", () => culprit({ produces: [twin] }), "Task"],
  ["two types of one name in a context", () => withTasks(1).create(twin, { other: "" }), "Task"],
  [
    "a type that takes the name of questions",
    () => new Context().create(defineArtifact("PendingQuestion", z.object({})), {}),
    "PendingQuestion",
  ],
  ["a type with no name", () => defineArtifact("", z.object({})), "name"],
  ["a type with no schema", () => defineArtifact("Loose", { text: z.string() }), "Loose"],
  ["a schema version of zero", () => defineArtifact("Early", z.object({}), { version: 0 }), "version"],
  ["a negative budget", () => runtime({ budget: { maxRuns: -1 } }), "maxRuns"],
  ["a budget that is not a number", () => runtime({ budget: { maxSeconds: Number.NaN } }), "maxSeconds"],
  ["a misspelt budget", () => runtime({ budget: { max_runs: 1 } }), "max_runs"],
  ["an unknown overflow", () => runtime({ budget: { overflow: "keep" } }), "overflow"],
  ["a global cap of zero", () => runtime({ maxConcurrency: 0 }), "maxConcurrency"],
  ["an unknown save policy", () => runtime({ savePolicy: "never" }), "savePolicy"],
  ["a runtime with no context", () => runtime({ context: undefined }), "context"],
  ["a session that was not awaited", () => runtime({ context: undefined, session: Promise.resolve() }), "await"],
  ["an agent that was not defined", () => runtime({ agents: [{ name: "raw" }] }), "defineAgent"],
  ["debounce on a consume that does not wake", () => consume(Task, { debounce: true, wakes: false }), "Task"],
  ["an unknown event kind", () => consume(Task, { on: ["changed"] }), "Task"],
  ["a consume of nothing", () => culprit({ consumes: [undefined] }), "culprit"],
  ["an agent with no run", () => culprit({ run: undefined }), "culprit"],
  ["an agent named as outside writes are", () => culprit({ name: "external" }), "external"],
  ["a misspelt setting", () => culprit({ prioirty: 1 }), "prioirty"],
  ["a priority that is not a number", () => culprit({ priority: Number.NaN }), "priority"],
  ["an agent's cap of zero", () => culprit({ concurrencyLimit: 0 }), "concurrencyLimit"],
  ["a retry of no attempts", () => culprit({ retry: { attempts: 0 } }), "attempts"],
  ["a negative timeout", () => culprit({ timeoutMs: -1 }), "timeoutMs"],
  ["a correlation that requires nothing", () => correlate({ key, require: [] }), "require"],
  ["a join with no key", () => join([Task, Note], {}), "key"],
  ["an absence of nothing", () => absent(Task, { key }), "without"],
])("%s is refused when it is made, by name", (_, define, name) => {
  expect(define).toThrow(
    expect.objectContaining({
      code: expect.stringMatching(/^(invalid_definition|duplicate_type)$/),
      message: expect.stringContaining(name),
    }),
  );
});

test("a bad budget for one turn is refused, and leaves the context free", async () => {
  const free = runtime({});
  await expect(free.run({ budget: { maxRuns: -1 } })).rejects.toEqual(failure("invalid_definition", "maxRuns"));
  expect((await free.run()).outcome).toBe("completed");
});

test.each<[string, (context: Context) => unknown]>([
  ["an id that is a number", (context) => context.create(Task, { n: 1 }, { id: 1 })],
  ["a type given as a schema", (context) => context.create(Task.schema, { n: 1 })],
  ["an id given in place of the options", (context) => context.create(Task, { n: 1 }, "t1")],
  ["an undefined ref", (context) => context.update(undefined, {})],
  ["a missing relation", (context) => context.link("t1", undefined, "t1")],
  ["compaction with no count", (context) => context.compact()],
  ["a version given in place of fork's options", (context) => context.fork(0)],
])("%s gets an error with a code", (_, misuse) => {
  expect(() => misuse(withTasks(1))).toThrow(expect.toSatisfy(isReactifactError));
});
