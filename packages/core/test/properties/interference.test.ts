import { expect, test } from "vitest";
import { type Call, Context, memoryStore, Runtime, type Scheduler } from "../../src/index.js";
import { stateOf } from "../helpers.js";
import { open } from "../session/helpers.js";
import { agentsOf, dice, itemTypes, randomProgram, seeds, writeOutside } from "./program.js";

const injected = new Error("injected");
// Without `held`, since a restart forgets patches that hold an update function.
const outlook = (context: Context) => ({
  ...stateOf(context),
  pending: context.pending().map(({ runId, event }) => ({ runId, event })),
});

/** A program in which the first attempts of some runs fail, and others meet an outside write, a save or a compaction. */
function unruly(seed: number, contextNow: () => Context, meddle: () => unknown) {
  const tried = new Set<string>();
  return agentsOf(randomProgram(seed), async (call: Call, run) => {
    const roll = dice(seed, call.runId);
    const isFirst = !tried.has(call.runId);
    tried.add(call.runId);
    if (isFirst && roll.oneIn(8)) writeOutside(contextNow(), seed, call.runId);
    await meddle();
    run(call);
    if (isFirst && roll.oneIn(8)) throw injected;
  });
}

const choosy: Scheduler = (_, work, { defer }) =>
  work.filter((candidate, at) => at === 0 || dice(candidate.runId).oneIn(2) || defer(candidate)).reverse();

test("a session that is restarted while outside writes, failures and a scheduler interfere keeps in step with memory", async () => {
  let checkpoints = 0;
  for (const seed of seeds(60)) {
    const roll = dice("interference", seed);
    const store = memoryStore();
    const bare = new Context();
    let session = await open(store, { types: itemTypes });
    const meddle = () => roll.pick([() => {}, session.save, () => session.context.compact({ keepCommits: 0 })])();
    const agents = [
      unruly(
        seed,
        () => bare,
        () => {},
      ),
      unruly(seed, () => session.context, meddle),
    ];
    const scheduler = roll.pick([undefined, choosy]);

    for (let step = 0; step < 14; step++) {
      const [writes, isolateErrors] = [step === 0 || roll.oneIn(3), roll.oneIn(4)];
      for (const [at, context] of [bare, session.context].entries()) {
        if (writes) writeOutside(context, seed, step);
        await new Runtime({ context, agents: agents[at], scheduler, isolateErrors })
          .runOnce()
          .catch((error) => expect(error).toBe(injected));
      }
      // Past this, agents stop writing, so a repeated run would differ from a held one.
      if (bare.version > 35) break;
      if (roll.oneIn(2)) {
        // Notes count as journal and not as state, so this makes a checkpoint due.
        session.setNote("padding", "x".repeat(70_000));
        await session.save();
        session.setNote("padding", undefined);
        await session.save();
      }
      if (roll.oneIn(2)) session = await open(store, { types: itemTypes, history: roll.pick(["full", "recent"]) });
      expect(outlook(session.context), `seed ${seed}, step ${step}`).toEqual(outlook(bare));
    }
    checkpoints += (await store.read("s", 0)).filter(({ checkpoint }) => checkpoint).length;
  }
  expect(checkpoints).toBeGreaterThan(0);
});

test("a turn on a fork of any generation's start ends where the original did", async () => {
  for (const seed of seeds(40)) {
    const context = new Context();
    // History does not keep the order in which idle work waited.
    const agents = agentsOf(randomProgram(seed).filter(({ whenIdle }) => !whenIdle));
    writeOutside(context, seed);
    await new Runtime({ context, agents }).run();
    for (const at of new Set(context.history().flatMap(({ runId, basis }) => (runId ? [basis] : [])))) {
      const fork = context.fork({ at });
      await new Runtime({ context: fork, agents }).run();
      expect(stateOf(fork), `seed ${seed} from version ${at}`).toEqual(stateOf(context));
    }
  }
});
