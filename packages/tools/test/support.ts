import { Context, Runtime } from "@reactifact/core";
import { scriptedLLM } from "@reactifact/testing";
import { z } from "zod";
import { defineTool, ToolCall, ToolResult, toolAgent } from "../src/index.js";

/** A model's reply that calls tools, each given as [name, arguments]. */
export const calls = (...list) => ({
  toolCalls: list.map(([name, given = {}], index) => ({ id: `call_${index}`, name, arguments: given })),
});

export const add = defineTool({
  name: "add",
  input: z.object({ a: z.number(), b: z.number() }),
  execute: ({ a, b }) => a + b,
});

export function refunds(overrides = {}) {
  const ran = [];
  const refund = defineTool({
    name: "refund",
    input: z.object({ order: z.number() }),
    needsApproval: true,
    execute({ order }) {
      ran.push(order);
      return `refunded ${order}`;
    },
    ...overrides,
  });
  return { refund, ran };
}

export function setUp(script, options = {}, { agents = [], ...settings } = {}) {
  const llm = scriptedLLM(script);
  const agent = toolAgent({ name: "bot", tools: [add], ...options });
  const context = new Context();
  const runtime = new Runtime({ context, agents: [...agent.agents, ...agents], llm, ...settings });
  return { llm, agent, context, runtime };
}

export const outline = ({ messages }) => messages.map(({ role, content }) => `${role}: ${content}`);
export const results = (context) =>
  context.list(ToolCall).map(({ id }) => context.get(`${id}/result`, ToolResult)?.data);
export const outcomes = (context) => results(context).map((result) => result?.outcome);
export const never = () => new Promise(() => {});
export const untilAbort = (signal) =>
  new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));

/** Lists what a strict provider would refuse in a request. */
export function faultsOf({ messages }) {
  const faults = messages[0].role === "user" ? [] : ["does not open with a user"];
  const seen = new Set();
  let owed = [];
  for (const message of messages) {
    if (message.role === "tool") {
      if (owed.shift() !== message.toolCallId) faults.push("a result without its call");
      continue;
    }
    if (owed.length > 0) faults.push("a call without its result");
    owed = (message.toolCalls ?? []).map(({ id }) => id);
    for (const id of owed) if (seen.size === seen.add(id).size) faults.push("a repeated id");
  }
  return messages.at(-1).role === "assistant" || owed.length > 0 ? [...faults, "nothing to respond to"] : faults;
}
