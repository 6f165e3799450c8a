import {
  absent,
  answered,
  type Call,
  type Context,
  consume,
  createSession,
  defineAgent,
  defineArtifact,
  join,
  type LLM,
  memoryStore,
  openSession,
  PendingQuestion,
  Runtime,
  type Scheduler,
} from "@reactifact/core";
import { z } from "zod";
import { ask } from "./fixtures.js";

const fields = z.object({ key: z.number(), n: z.number(), note: z.string().optional() });
const Item = defineArtifact("Item", fields);
const Fact = defineArtifact("Fact", fields);
const Total = defineArtifact("Total", fields);
const Report = defineArtifact("Report", fields);
const key = ({ data }: { data: { key: number } }) => data.key;

/** Agents that use every way of waking, reading and writing. `meddle` is called in each run. */
export function program(meddle: (call: Call) => void = () => undefined) {
  const agents = [
    defineAgent({
      name: "finder",
      consumes: [consume(Item, { when: ({ data }) => data.n % 4 !== 0 })],
      produces: [Fact, Total],
      retry: { attempts: 2 },
      async run({ trigger, effects, llm }) {
        const replies = [await llm?.complete(ask("same")), await llm?.complete(ask("same"))];
        const fact = effects.create(Fact, { ...trigger.data, note: replies.map((reply) => reply?.text).join() });
        const total = effects.createOnce(Total, { key: 0, n: 0 }, { id: "total" });
        fact.link("about", trigger).link("in", total);
        effects.update(total, ({ n }) => ({ n: n + 1 }));
      },
    }),
    defineAgent({
      name: "marker",
      consumes: [consume(Fact, { on: ["created"] })],
      run({ trigger, context, effects }) {
        const [item] = context.related(trigger, "about");
        if (item && trigger.data.n % 3 === 0) effects.delete(item);
        else if (item) effects.update(item, { note: "seen" });
      },
    }),
    defineAgent({
      name: "pairer",
      consumes: [join([Item, Fact], { key })],
      produces: [Report],
      run({ trigger: { data }, inputs, effects }) {
        effects.create(Report, { key: data.key, n: inputs.all(Fact).length }, { id: `pair${data.key}` });
      },
    }),
    defineAgent({
      name: "asker",
      consumes: [absent(Item, { without: Fact, key })],
      produces: [PendingQuestion],
      run: ({ trigger, effects }) => effects.ask({ question: "go?", id: `q${trigger.data.key}` }),
    }),
    defineAgent({
      name: "listener",
      consumes: [answered(), consume(Item, { on: ["deleted"] })],
      produces: [Report],
      run: ({ effects, context }) =>
        effects.create(Report, {
          key: 9,
          n: (context.latest(Item)?.data.n ?? 0) + context.list(Fact, { last: 2 }).length,
        }),
    }),
    defineAgent({
      name: "finisher",
      consumes: [consume(Fact, { debounce: true })],
      produces: [Report],
      whenIdle: true,
      run: ({ inputs, effects }) => effects.create(Report, { key: 8, n: inputs.all(Fact).length }, { id: "report" }),
    }),
    defineAgent({
      name: "refresher",
      consumes: [consume(Report, { on: ["stale"] })],
      priority: 1,
      run: ({ trigger, context, effects }) => effects.update(trigger, { note: `${context.count(Item) % 2}` }),
    }),
  ];
  return agents.map((agent) => ({
    ...agent,
    async run(call: Call) {
      await agent.run(call);
      meddle(call);
    },
  }));
}

/** A stored session in which `dice` decide the outside writes, failures, budgets, schedules, forks and compactions. */
export async function randomSession(dice: Iterator<number>, llm: LLM) {
  const roll = (sides: number): number => dice.next().value % sides;
  const store = memoryStore();
  const isolated = new Set<string>();
  let session = await openSession(store, "s0");
  const write = (context: Context = session.context) => {
    const items = context.list(Item);
    const [item, other] = [items[roll(items.length || 1)], items[0]];
    const [question] = context.pendingQuestions();
    const choice = roll(8);
    if (item && choice < 2) context.update(item, choice ? { n: roll(9) } : { note: `outside ${roll(9)}` });
    else if (item && choice === 2) context.delete(item);
    else if (item && other && choice === 3) context.link(item, "near", other);
    else if (question && choice === 4) context.answer(question, roll(5));
    else context.create(Item, { key: roll(4), n: roll(9) });
  };
  const agents = program(() => {
    if (roll(12) === 0) write();
    if (roll(14) === 0) throw new Error("flaky");
  });
  const scheduler: Scheduler = (_context, work, { defer }) => {
    if (roll(6) === 0) write();
    for (const candidate of work) if (roll(2) === 0) defer(candidate);
    return work.filter(() => roll(5) > 0).reverse();
  };
  for (let turn = 0; turn < 6; turn++) {
    for (let count = roll(4) + (turn === 0 ? 2 : 0); count > 0; count--) write();
    if (roll(10) === 0) session.context.discardPending(({ agent }) => agent !== undefined && roll(2) === 0);
    if (roll(14) === 0) session.context.discardPending();
    const overflow = roll(2) ? "drop" : "defer";
    const budget = { maxIterations: 1 + roll(9), maxRuns: roll(3) ? 60 : 1 + roll(6), overflow } as const;
    const settings = { agents, llm, budget, isolateErrors: roll(3) === 0, scheduler: roll(3) ? undefined : scheduler };
    try {
      for await (const event of new Runtime({ session, ...settings }).stream()) {
        if (event.type === "run_end") isolated[event.status === "failed" ? "add" : "delete"](event.runId);
        if (event.type === "generation_end" && roll(8) === 0) write();
      }
    } catch (error) {
      if ((error as Error).message !== "flaky") throw error;
    }
    await session.save();
    const ending = turn < 2 ? roll(12) : 2 + roll(3);
    if (ending === 0) await session.compact({ keepCommits: roll(3) });
    if (ending === 1) session = await createSession(store, `s${turn + 1}`, session.context.fork());
    if (ending === 2) session = await openSession(store, session.id, { types: [Item] });
  }
  write();
  await session.save();
  return { store, id: session.id, version: session.context.version, isolated };
}
