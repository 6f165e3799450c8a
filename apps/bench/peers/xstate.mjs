import { assign, createActor, createMachine, enqueueActions, fromPromise, stopChild, toPromise, waitFor } from "xstate";
import { checked, inTurn, messageText, range } from "../dist/compare/work.js";

const add = fromPromise(async ({ input }) => input + 1);
const double = fromPromise(async ({ input }) => input * 2);
const write = fromPromise(async ({ input }) => messageText(input));

const run = (machine, input) => toPromise(createActor(machine, { input }).start());

function counter(states) {
  return createMachine({
    context: ({ input }) => ({ value: input }),
    initial: "a",
    states: { ...states, done: { type: "final" } },
    output: ({ context }) => context.value,
  });
}

const keep = assign({ value: ({ event }) => event.output });
const adding = (...transitions) => ({
  invoke: {
    src: add,
    input: ({ context }) => context.value,
    onDone: transitions.map((transition) => ({ ...transition, actions: keep })),
  },
});

function loop(n, { time }) {
  const guard = ({ event }) => event.output < n;
  const machine = counter({
    a: adding({ guard, target: "b" }, { target: "done" }),
    b: adding({ guard, target: "a" }, { target: "done" }),
  });
  return time(() => run(machine, 0));
}

function turns(n, { time }) {
  const machine = counter({ a: adding({ target: "b" }), b: adding({ target: "c" }), c: adding({ target: "done" }) });
  return time(() => inTurn(n, (turn) => run(machine, turn)));
}

const spawnAll = (n) =>
  assign({ workers: ({ spawn }) => range(n).map((input) => spawn(double, { input, id: `worker${input}` })) });
const spawnEach = (n) =>
  enqueueActions(({ enqueue }) => {
    for (let input = 0; input < n; input++) enqueue.spawnChild(double, { input, id: `worker${input}` });
  });

const gather = assign(({ context, event }) => ({ sum: context.sum + event.output, left: context.left - 1 }));

// Stopping a child copies the list of children, and a final state stops them all, so this machine is left running.
const fanout =
  (spawner, ...afterEach) =>
  (n, { time }) => {
    const machine = createMachine({
      context: { sum: 0, left: n },
      entry: spawner(n),
      on: { "xstate.done.actor.*": { actions: [gather, ...afterEach] } },
    });
    return time(
      async () => (await waitFor(createActor(machine).start(), ({ context }) => context.left === 0)).context.sum,
    );
  };

const grow =
  (append) =>
  (n, { time }) => {
    const machine = createMachine({
      context: () => ({ messages: [] }),
      initial: "writing",
      states: {
        writing: {
          invoke: {
            src: write,
            input: ({ context }) => context.messages.length,
            onDone: [
              {
                guard: ({ context }) => context.messages.length < n - 1,
                actions: append,
                target: "writing",
                reenter: true,
              },
              { actions: append, target: "done" },
            ],
          },
        },
        done: { type: "final" },
      },
      output: ({ context }) => context.messages,
    });
    return time(() => run(machine));
  };

export const trials = checked({
  loop,
  fanout: fanout(spawnAll),
  "fanout: spawnChild": fanout(spawnEach),
  "fanout: each child stopped": fanout(
    spawnAll,
    stopChild(({ event }) => event.actorId),
  ),
  turns,
  grow: grow(({ context, event }) => context.messages.push(event.output)),
  "grow: a new array each step": grow(
    assign({ messages: ({ context, event }) => [...context.messages, event.output] }),
  ),
});
