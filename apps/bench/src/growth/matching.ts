import { strictEqual } from "node:assert";
import { type Agent, absent, answered, Context, consume, defineAgent, join, PendingQuestion } from "@reactifact/core";
import { adder, valueType } from "../compare/programs.js";
import { range } from "../compare/work.js";
import { A, B, byValue, C, copier, filled, type GrowthCases, Hub, sized, timeTurn, turn, withHub } from "./kit.js";

const joiner = defineAgent({
  name: "joiner",
  consumes: [join([A, B], { key: byValue })],
  produces: [C],
  run: ({ inputs, effects }) => void effects.create(C, { value: inputs.one(A).data.value + inputs.one(B).data.value }),
});

const silent = (name: string, ...consumes: Parameters<typeof defineAgent>[0]["consumes"]): Agent =>
  defineAgent({ name, consumes, run() {} });

export const trials: GrowthCases = {
  "a chain of n agents and types": sized(2000, async (n, probe) => {
    const types = [A, ...range(n).map((at) => valueType(`T${at}`))];
    const agents = types.slice(1).map((type, at) => adder(types[at] ?? A, type));
    await timeTurn(probe, n, filled(1, [A]), agents);
  }),
  async "n agents on one type"(n, probe) {
    await timeTurn(
      probe,
      n,
      withHub(),
      range(n).map((at) => silent(`agent${at}`, Hub)),
    );
  },
  "n agents that sleep through a loop of n": sized(2000, async (n, probe) => {
    const sleepers = range(n).map((at) => silent(`agent${at}`, valueType(`T${at}`)));
    await timeTurn(probe, n, filled(1, [A]), [...sleepers, adder(A, A, n)]);
  }),
  "one agent that consumes n types": sized(1000, async (n, probe) => {
    const types = range(n).map((at) => valueType(`T${at}`));
    await timeTurn(probe, n, filled(1, types), [silent("omnivore", ...types)]);
  }),
  "one run that gathers n types": sized(2000, async (n, probe) => {
    const types = range(n).map((at) => valueType(`T${at}`));
    const gatherer = defineAgent({
      name: "gatherer",
      consumes: types.map((type) => consume(type, { debounce: true })),
      run: ({ inputs }) => strictEqual(types.flatMap((type) => inputs.all(type)).length, n),
    });
    await timeTurn(probe, 1, filled(1, types), [gatherer]);
  }),
  "a join fed in bulk": sized(5000, async (n, probe) => {
    await timeTurn(probe, n, filled(n, [A, B]), [joiner]);
  }),
  "a join fed one at a time": sized(5000, async (n, probe) => {
    await timeTurn(probe, 2 * n - 1, filled(1, [A], filled(n, [B])), [adder(A, A, n - 1), joiner]);
  }),
  async "a join fed one turn at a time, each on a new runtime"(n, { time }) {
    const context = new Context();
    await time(async () => {
      for (let value = 0; value < n / 2; value++) {
        for (const type of [A, B]) {
          context.create(type, { value });
          await turn(context, [joiner]);
        }
      }
    });
    strictEqual(context.count(C), n / 2);
  },
  "a join whose one key gains a member each generation": sized(5000, async (n, probe) => {
    const watcher = defineAgent({
      name: "watcher",
      consumes: [join([A, Hub], { key: () => "all" })],
      produces: [C],
      run: ({ inputs, effects }) => void effects.create(C, inputs.one(A).data),
    });
    await timeTurn(probe, 2 * n + 1, filled(1, [A], withHub()), [adder(A, A, n), watcher]);
  }),
  async "absent, with half the keys taken"(n, probe) {
    const context = filled(n / 2, [B], filled(n, [A]));
    await timeTurn(probe, n / 2, context, [silent("gaps", absent(A, { without: B, key: byValue }))]);
  },
  async "a debounced finisher behind a loop"(n, probe) {
    const finisher = defineAgent({
      name: "finisher",
      consumes: [consume(A, { debounce: true })],
      whenIdle: true,
      run() {},
    });
    await timeTurn(probe, n + 1, filled(1, [A]), [adder(A, A, n), finisher]);
  },
  async "idle work that piles up behind a loop"(n, probe) {
    await timeTurn(probe, 2 * n + 1, filled(1, [A]), [
      adder(A, A, n),
      defineAgent({ name: "later", consumes: [A], whenIdle: true, run() {} }),
    ]);
  },
  async "a guard that looks in the context"(n, probe) {
    const guarded = silent(
      "guarded",
      consume(B, { when: (copy, context) => context.related(copy).length === 1 && context.count(A) === n }),
    );
    await timeTurn(probe, 2 * n, filled(n, [A]), [copier, guarded]);
  },
  async "n open questions, answered one turn at a time"(n, { time }) {
    const asker = defineAgent({
      name: "asker",
      consumes: [A],
      produces: [PendingQuestion],
      run: ({ effects }) => void effects.ask({ question: "Go on?" }),
    });
    const agents = [asker, silent("listener", answered())];
    const context = filled(n, [A]);
    let runs = 0;
    await time(async () => {
      await turn(context, agents);
      for (const question of context.pendingQuestions()) {
        context.answer(question, true);
        runs += (await turn(context, agents)).runs;
      }
    });
    strictEqual(runs, n);
  },
};
