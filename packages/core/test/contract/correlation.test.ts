import { expect, test } from "vitest";
import { z } from "zod";
import {
  absent,
  Context,
  consume,
  correlate,
  defineArtifact,
  join,
  memoryStore,
  openSession,
} from "../../src/index.js";
import { agent, failing, ids, Note, spy, turn } from "../helpers.js";

const keyed = z.object({ key: z.string().optional(), ok: z.boolean().default(true) });
const [Order, Payment, Refund] = ["Order", "Payment", "Refund"].map((name) => defineArtifact(name, keyed));
const key = ({ data }) => data.key;

function shop(entry = join([Order, Payment], { key })) {
  const context = new Context();
  const seen: string[][] = [];
  const shipper = agent("shipper", [entry], ({ inputs, effects }) => {
    const order = inputs.one(Order);
    seen.push(ids([...inputs.all(Order), ...inputs.all(Payment)]));
    effects.create(Note, { text: "shipped" }, { id: `shipped-${order.data.key}` });
  });
  const add = (type, id: string, data) => context.create(type, data, { id });
  return { context, seen, add, run: () => turn(context, [shipper]) };
}

test("a join waits for every type, and its inputs hold only that key", async () => {
  const { seen, add, run } = shop();
  add(Order, "o1", { key: "1" });
  add(Order, "o2", { key: "2" });
  await run();
  expect(seen).toEqual([]);
  add(Payment, "p2", { key: "2" });
  await run();
  expect(seen).toEqual([["o2", "p2"]]);
});

test("a join wakes once per key in a generation, and never for artifacts without a key", async () => {
  const { seen, add, run } = shop();
  for (const each of ["a", "__proto__", undefined]) {
    add(Order, `o${each}`, { key: each });
    add(Payment, `p${each}`, { key: each });
    add(Payment, `q${each}`, { key: each });
  }
  await run();
  expect(seen).toEqual([
    ["oa", "pa", "qa"],
    ["o__proto__", "p__proto__", "q__proto__"],
  ]);
});

test("a join follows artifacts that change key or are deleted, in creation order", async () => {
  const { context, seen, add, run } = shop();
  add(Payment, "moved", { key: "2" });
  add(Payment, "left", { key: "1" });
  add(Payment, "gone", { key: "1" });
  add(Payment, "stays", { key: "1" });
  await run();
  context.update("moved", { key: "1" });
  context.update("left", { key: "3" });
  context.delete("gone");
  add(Order, "o1", { key: "1" });
  add(Order, "o2", { key: "2" });
  await run();
  expect(seen).toEqual([["o1", "moved", "stays"]]);
});

test("conditions apply to required and forbidden members", async () => {
  const when = ({ data }) => data.ok;
  const { seen, add, run } = shop(
    correlate({ key, require: [Order, consume(Payment, { when })], forbid: [consume(Refund, { when })] }),
  );
  for (const each of ["1", "2", "3"]) {
    add(Order, `o${each}`, { key: each });
    add(Payment, `p${each}`, { key: each, ok: each !== "1" });
    add(Refund, `r${each}`, { key: each, ok: each === "2" });
  }
  await run();
  expect(seen).toEqual([["o3", "p3"]]);
});

test("absent wakes only for keys that lack the other type, and never on that type", async () => {
  const context = new Context();
  const { ran, logged } = spy();
  const agents = [logged("chaser", [absent(Order, { without: Payment, key })])];
  context.create(Order, { key: "1" }, { id: "o1" });
  context.create(Order, { key: "2" }, { id: "o2" });
  context.create(Payment, { key: "1" }, { id: "p1" });
  await turn(context, agents);
  context.delete("p1");
  await turn(context, agents);
  expect(ran).toEqual(["chaser:o2"]);
});

test("a join does not compute the keys of unchanged artifacts again, even in a new runtime", async () => {
  let calls = 0;
  const { add, run, seen } = shop(join([Order, Payment], { key: ({ data }) => ++calls && data.key }));
  for (let n = 0; n < 500; n++) add(Order, `o${n}`, { key: `${n}` });
  await run();
  calls = 0;
  add(Payment, "p7", { key: "7" });
  await run();
  expect(seen).toEqual([["o7", "p7"]]);
  expect(calls).toBeLessThan(10);
});

test("what a join wrote goes stale when its own key gains a member, and not another key", async () => {
  const { context, add, run } = shop(correlate({ key, require: [Order, consume(Payment, { wakes: false })] }));
  for (const each of ["1", "2"]) {
    add(Order, `o${each}`, { key: each });
    add(Payment, `p${each}`, { key: each });
  }
  await run();
  expect(context.stale()).toEqual([]);
  add(Payment, "again", { key: "2" });
  await run();
  expect(ids(context.stale())).toEqual(["shipped-2"]);
});

test("a join's inputs stay at the generation's start while outside code writes", async () => {
  const context = new Context();
  context.create(Order, { key: "1" });
  context.create(Payment, { key: "1" }, { id: "p1" });
  const seen = [];
  await turn(context, [
    agent("w", [join([Order, Payment], { key })], ({ inputs }) => {
      context.create(Payment, { key: "1" }, { id: "p2" });
      seen.push(ids(inputs.all(Payment)));
    }),
  ]);
  expect(seen).toEqual([["p1"], ["p1", "p2"]]);
});

test("a waiting join still runs when its last event's artifact is deleted and the key stays complete", async () => {
  const context = new Context();
  context.create(Order, { key: "1" });
  context.create(Payment, { key: "1" }, { id: "p1" });
  context.create(Payment, { key: "1" }, { id: "duplicate" });
  const seen = [];
  const cleaner = agent(
    "cleaner",
    [Payment],
    ({ effects, trigger }) => trigger.id === "duplicate" && effects.delete(trigger),
  );
  await turn(context, [
    cleaner,
    agent("shipper", [join([Order, Payment], { key })], ({ inputs }) => seen.push(ids(inputs.all(Payment))), {
      whenIdle: true,
    }),
  ]);
  expect(seen).toEqual([["p1"]]);
});

test("a failed join that has lost its trigger runs after a restart, with a trigger under its key", async () => {
  const store = memoryStore();
  const session = await openSession(store, "s");
  session.context.create(Order, { key: "1" });
  session.context.create(Payment, { key: "1" });
  session.context.create(Payment, { key: "1" }, { id: "moved" });
  const shipper = agent("shipper", [join([Order, Payment], { key })], ({ effects, trigger }) =>
    effects.create(Note, { text: trigger.data.key }),
  );
  const agents = [shipper, agent("flaky", [Order], failing(2))];
  await expect(turn(session.context, agents)).rejects.toThrow("boom");
  session.context.update("moved", { key: "2" });
  await expect(turn(session.context, agents)).rejects.toThrow("boom");
  const { context } = await openSession(store, "s");
  expect(context.pending()).toEqual(session.context.pending());
  await turn(context, agents);
  expect(context.list(Note)).toMatchObject([{ data: { text: "1" } }]);
});
