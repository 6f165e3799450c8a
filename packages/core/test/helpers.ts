import { expect } from "vitest";
import { z } from "zod";
import {
  type Agent,
  type AgentSettings,
  type Call,
  type ConsumeEntry,
  Context,
  type ContextView,
  defineAgent,
  defineArtifact,
  type LLM,
  PendingQuestion,
  Runtime,
  type RuntimeSettings,
  type TraceEvent,
  type Tracer,
  type TurnEnd,
} from "../src/index.js";

export const Task = defineArtifact("Task", z.object({ n: z.number() }));
export const Note = defineArtifact("Note", z.object({ text: z.string() }));
export const Doc = defineArtifact(
  "Doc",
  z.object({ a: z.number().optional(), b: z.number().optional(), items: z.array(z.string()).optional() }),
);
export const Box = defineArtifact("Box", z.object({ value: z.unknown().optional() }));
export const types = [Task, Note, Doc, Box];

/** An agent that may create any of the shared types. */
export function agent(
  name: string,
  consumes: ConsumeEntry[],
  run: (call: Call) => unknown = () => {},
  settings: Partial<AgentSettings> = {},
) {
  return defineAgent({ name, consumes, produces: [...types, PendingQuestion], run, ...settings });
}

/** Makes agents that note each of their runs in `ran`, as "agent:artifact". */
export function spy() {
  const ran: string[] = [];
  const logged: typeof agent = (name, consumes, run, settings) =>
    agent(
      name,
      consumes,
      (call) => {
        ran.push(`${name}:${call.event.artifactId}`);
        return run?.(call);
      },
      settings,
    );
  return { ran, logged };
}

export function turn(context: Context, agents: Agent[], settings: Partial<RuntimeSettings> = {}) {
  return new Runtime({ context, agents, ...settings }).run();
}

/** Adds the tasks t1, t2, … whose `n` is their number. */
export function withTasks(count: number, context = new Context()) {
  for (let n = 1; n <= count; n++) context.create(Task, { n }, { id: `t${n}` });
  return context;
}

/** One task, and an empty document "d". */
export function withDoc(context = new Context()) {
  context.create(Doc, {}, { id: "d" });
  return withTasks(1, context);
}

export const writeNote = ({ effects, trigger }: Call) => effects.create(Note, { text: trigger.id });
/** Wakes itself for ever. */
export const looper = agent("looper", [Task], ({ effects, trigger }) =>
  effects.update(trigger, { n: trigger.data.n + 1 }),
);

export const ids = (artifacts: readonly { id: string }[]) => artifacts.map(({ id }) => id);
export const texts = (view: ContextView) => view.list(Note).map(({ data }) => data.text);
export const authors = (context: Context) =>
  context
    .history()
    .map(({ author }) => author)
    .filter((author) => author !== "external");

/** All that a view shows, without times. */
export function stateOf(view: ContextView) {
  return {
    version: view.version,
    artifacts: view.list().map(({ id, type, version, data }) => ({ id, type, version, data })),
    links: view.links(),
    stale: ids(view.stale()),
    questions: ids(view.pendingQuestions()),
  };
}

export const commitsOf = (context: Context) => context.history().map(({ time: _, ...commit }) => commit);

/** Matches an error by its code, and by a word of its message. */
export function failure(code: string, mentions = "") {
  return expect.objectContaining({ code, message: expect.stringContaining(mentions) });
}

export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

export const tick = () => new Promise<void>((resolve) => setImmediate(resolve));
export const sleep = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));
export const never = () => new Promise<never>(() => {});

export function aborted(signal: AbortSignal) {
  return new Promise<void>((resolve) =>
    signal.aborted ? resolve() : signal.addEventListener("abort", () => resolve()),
  );
}

export async function rejectOnAbort({ signal }: Call) {
  await aborted(signal);
  throw signal.reason;
}

/** A function that throws on its first calls. */
export function failing(times = 1) {
  let calls = 0;
  return () => {
    if (calls++ < times) throw new Error("boom");
  };
}

export function recorder() {
  const events: TraceEvent[] = [];
  const ends: TurnEnd[] = [];
  const tracer: Tracer = {
    startTurn: () => ({ record: (event) => void events.push(event), end: (end) => void ends.push(end) }),
  };
  return { tracer, events, ends, ofType: (type: string) => events.filter((event) => event.type === type) };
}

export async function collect<T>(events: AsyncIterable<T>) {
  const all: T[] = [];
  for await (const event of events) all.push(event);
  return all;
}

export const request = { messages: [{ role: "user" as const, content: "secret prompt" }] };

/** Streams "hello" in two pieces, for ten tokens. */
export const llm: LLM = {
  async complete(_, options) {
    options?.onText?.("hel");
    options?.onText?.("lo");
    return { text: "hello", usage: { inputTokens: 7, outputTokens: 3 } };
  },
};
