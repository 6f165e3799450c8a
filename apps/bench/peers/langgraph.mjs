import { Annotation, Command, END, entrypoint, Send, START, StateGraph, task } from "@langchain/langgraph";
import { checked, inTurn, messageText, range } from "../dist/compare/work.js";

const LIMIT = { recursionLimit: 1_000_000 };
const Counter = Annotation.Root({ value: Annotation() });
const add = async ({ value }) => ({ value: value + 1 });

export const Chat = Annotation.Root({
  messages: Annotation({ reducer: (messages, added) => messages.concat(added), default: () => [] }),
});

export function chatGraph(State, n) {
  return new StateGraph(State)
    .addNode("write", async ({ messages }) => ({ messages: [messageText(messages.length)] }))
    .addEdge(START, "write")
    .addConditionalEdges("write", ({ messages }) => (messages.length < n ? "write" : END));
}

function loopByEdges(n, { time }) {
  const next =
    (node) =>
    ({ value }) =>
      value < n ? node : END;
  const graph = new StateGraph(Counter)
    .addNode("a", add)
    .addNode("b", add)
    .addEdge(START, "a")
    .addConditionalEdges("a", next("b"))
    .addConditionalEdges("b", next("a"))
    .compile();
  return time(async () => (await graph.invoke({ value: 0 }, LIMIT)).value);
}

function loopByCommands(n, { time }) {
  const step =
    (node) =>
    async ({ value }) =>
      new Command({ update: { value: value + 1 }, goto: value + 1 < n ? node : END });
  const graph = new StateGraph(Counter)
    .addNode("a", step("b"), { ends: ["b", END] })
    .addNode("b", step("a"), { ends: ["a", END] })
    .addEdge(START, "a")
    .compile();
  return time(async () => (await graph.invoke({ value: 0 }, LIMIT)).value);
}

function fanoutBySend(n, { time }) {
  const State = Annotation.Root({ sum: Annotation({ reducer: (sum, value) => sum + value, default: () => 0 }) });
  const graph = new StateGraph(State)
    .addNode("double", async ({ value }) => ({ sum: value * 2 }))
    .addConditionalEdges(START, () => range(n).map((value) => new Send("double", { value })))
    .compile();
  return time(async () => (await graph.invoke({ sum: 0 }, LIMIT)).sum);
}

function turnsByGraph(n, { time }) {
  const graph = new StateGraph(Counter).addSequence({ a: add, b: add, c: add }).addEdge(START, "a").compile();
  return time(() => inTurn(n, async (value) => (await graph.invoke({ value })).value));
}

function growByGraph(n, { time }) {
  const graph = chatGraph(Chat, n).compile();
  return time(async () => (await graph.invoke({ messages: [] }, LIMIT)).messages);
}

const addTask = task("add", async (value) => value + 1);
const doubleTask = task("double", async (value) => value * 2);
const writeTask = task("write", async (step) => messageText(step));

const counting = entrypoint("counting", async ({ from, steps }) => {
  let value = from;
  for (let step = 0; step < steps; step++) value = await addTask(value);
  return value;
});
const summing = entrypoint("summing", async ({ n }) => {
  const doubled = await Promise.all(range(n).map((value) => doubleTask(value)));
  return doubled.reduce((sum, value) => sum + value, 0);
});
const writing = entrypoint("writing", ({ n }) => inTurn(n, writeTask));

export const trials = checked({
  loop: loopByCommands,
  "loop: conditional edges": loopByEdges,
  "loop: functional API": (n, { time }) => time(() => counting.invoke({ from: 0, steps: n })),
  fanout: fanoutBySend,
  "fanout: functional API": (n, { time }) => time(() => summing.invoke({ n })),
  "turns: graph API": turnsByGraph,
  turns: (n, { time }) => time(() => inTurn(n, (from) => counting.invoke({ from, steps: 3 }))),
  grow: growByGraph,
  "grow: functional API": (n, { time }) => time(() => writing.invoke({ n })),
});
