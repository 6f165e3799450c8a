import { z } from "zod";
import { type Call, consume, defineAgent, defineArtifact, type EventKind, join } from "../../src/index.js";

/** Seeded choices. Equal seeds give equal choices, which is what makes a random agent deterministic. */
export function dice(...seed: unknown[]) {
  let state = [...JSON.stringify(seed)].reduce(
    (hash, char) => Math.imul(hash ^ char.charCodeAt(0), 16777619),
    2166136261,
  );
  const below = (bound: number) => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    return (Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 8) % bound;
  };
  return {
    below,
    oneIn: (odds: number) => below(odds) === 0,
    pick: <T>(items: readonly T[]) => items[below(items.length)],
  };
}
export type Dice = ReturnType<typeof dice>;

/** The seeds of a property. Set SEEDS to search further. */
export const seeds = (count: number) => Array.from({ length: Number(process.env.SEEDS ?? count) }, (_, seed) => seed);

const item = z.object({ key: z.number(), n: z.number(), tag: z.number().optional() });
export const itemTypes = ["A", "B", "C"].map((name) => defineArtifact(name, item));
const [A, B, C] = itemTypes;
type ItemType = typeof A;

export interface Entry {
  type: ItemType;
  on: EventKind[];
  debounce: boolean;
  when?: (artifact: { data: { n: number } }) => boolean;
}

/** An agent as plain description, which both the runtime and the model can follow. */
export interface Spec {
  name: string;
  priority: number;
  whenIdle: boolean;
  /** An agent has either entries, or the types that it joins by `data.key`. */
  entries: Entry[];
  joins: ItemType[];
  run(call: Call): void;
}

const RELATIONS = ["r", "s"];
/** Agents stop writing at this version, so that every program ends. */
const LAST_VERSION = 45;

const someId = (roll: Dice, type: ItemType) => `${type.name}${roll.below(3)}`;
const someData = (roll: Dice) => ({ key: roll.below(2), n: roll.below(3) });

/** One random write, through a context or a run's effects. `known` holds what the writer may refer to. */
export function write(roll: Dice, writer, known: { id: string }[], types = itemTypes) {
  const type = roll.pick(types);
  const target = roll.pick(known);
  const choice = roll.below(target ? 11 : 3);
  if (choice === 0) known.push(writer.create(type, someData(roll)));
  else if (choice === 1 || (!writer.createOnce && choice === 2))
    known.push(writer.create(type, someData(roll), { id: someId(roll, type) }));
  else if (choice === 2) known.push(writer.createOnce(type, someData(roll), { id: someId(roll, type) }));
  else if (choice <= 5)
    writer.update(target.id, roll.pick([{ n: roll.below(3) }, { key: roll.below(2) }, { tag: 1 }, { tag: undefined }]));
  else if (choice === 6) writer.update(target.id, ({ n }) => ({ n: n + 1 }));
  else if (choice <= 9) writer[choice === 9 ? "unlink" : "link"](target.id, roll.pick(RELATIONS), roll.pick(known).id);
  else {
    writer.delete(target.id);
    known.splice(0, known.length, ...known.filter(({ id }) => id !== target.id));
  }
}

function lookUp(roll: Dice, { context, inputs, trigger }: Call, consumed: ItemType[]) {
  const type = roll.pick(itemTypes);
  const relation = roll.pick([...RELATIONS, undefined]);
  return roll.pick([
    () => [context.get(someId(roll, type))].filter(Boolean),
    () => context.list(type),
    () => inputs.all(roll.pick(consumed)),
    () => context.related(trigger.id, relation),
    () => context.incoming(trigger.id, relation),
  ])();
}

function randomSpec(seed: number, name: string): Spec {
  const roll = dice(seed, name);
  const joins = roll.oneIn(5) ? [A, B] : [];
  const whenIdle = joins.length === 0 && roll.oneIn(4);
  const entries = Array.from(
    { length: joins.length > 0 ? 0 : 1 + roll.below(2) },
    (): Entry => ({
      type: roll.pick(itemTypes),
      on: roll.pick<EventKind[]>([
        ["created", "updated"],
        ["created"],
        ["updated", "deleted"],
        ...(whenIdle ? [] : [["stale"], ["created", "stale"]]),
      ]),
      debounce: roll.oneIn(3),
      when: !whenIdle && roll.oneIn(4) ? ({ data }) => data.n !== 1 : undefined,
    }),
  );
  const run = (call: Call) => {
    const { context, trigger, event, effects, inputs } = call;
    if (context.version >= LAST_VERSION) return;
    if (joins.length > 0) {
      const n = joins.flatMap((type) => inputs.all(type)).reduce((sum, { data }) => sum + data.n, 0);
      effects.create(C, { key: trigger.data.key, n }, { id: `${name}:${trigger.data.key}` });
      return;
    }
    const reading = dice(seed, name, event.kind, trigger.version, trigger.data.key, trigger.data.n);
    const known = Array.from({ length: reading.below(3) }, () =>
      lookUp(
        reading,
        call,
        entries.map(({ type }) => type),
      ),
    ).flat();
    if (context.get(trigger.id)) known.push(context.get(trigger.id));
    // What was read steers what is written, so a wrong read shows in the commits.
    const writing = dice(
      reading.below(1000),
      known.map(({ version, data }) => [version, data.n]),
    );
    for (let count = 1 + writing.below(3); count > 0; count--) write(writing, effects, known);
  };
  return { name, priority: roll.below(3), whenIdle, entries, joins, run };
}

export function randomProgram(seed: number): Spec[] {
  return Array.from({ length: 3 + dice(seed).below(4) }, (_, at) => randomSpec(seed, `agent${at}`));
}

/** A few outside writes, the same for every context in the same state. */
export function writeOutside(context, ...seed: unknown[]) {
  const roll = dice("outside", seed);
  for (let count = context.version === 0 ? 6 : 2; count > 0; count--) write(roll, context, [...context.list()]);
}

export function agentsOf(
  program: Spec[],
  around = (call: Call, run: Spec["run"]): unknown => run(call),
  settings = () => ({}),
) {
  return program.map(({ entries, joins, run, ...rest }) =>
    defineAgent({
      ...rest,
      ...settings(),
      consumes:
        joins.length > 0
          ? [join(joins, { key: ({ data }) => data.key })]
          : entries.map(({ type, ...options }) => consume(type, options)),
      produces: itemTypes,
      run: (call) => around(call, run),
    }),
  );
}
