import { strictEqual } from "node:assert";
import { Context, type LLM, Runtime } from "@reactifact/core";
import { defineTool, type ToolAgent, toolAgent } from "@reactifact/tools";
import { inTurn, range } from "../compare/work.js";
import type { Trial } from "../harness/trial.js";
import { type GrowthCases, sized } from "./kit.js";

interface Script {
  /** Tool calls in each reply. */
  readonly calls?: number;
  /** Replies with calls before each answer. */
  readonly steps?: number;
  readonly needsApproval?: boolean;
}

function assistant({ calls = 1, steps = 1, needsApproval = false }: Script = {}): {
  agent: ToolAgent;
  runtime: Runtime;
  executed(): number;
} {
  let [requests, executed] = [0, 0];
  const tool = defineTool({ name: "look", needsApproval, execute: () => ++executed });
  const llm: LLM = {
    async complete() {
      if (++requests % (steps + 1) === 0 && !needsApproval) return { text: "Done" };
      return {
        text: "",
        toolCalls: range(calls).map((at) => ({ id: `${requests}-${at}`, name: "look", arguments: {} })),
      };
    },
  };
  const agent = toolAgent({ name: "assistant", tools: [tool], maxSteps: steps + 1 });
  const runtime = new Runtime({
    context: new Context(),
    agents: agent.agents,
    llm,
    budget: { maxIterations: Infinity },
  });
  return { agent, runtime, executed: () => executed };
}

function chats(conversationOf: (at: number) => string, needsApproval = false): Trial {
  return async (n, { time }) => {
    const { agent, runtime } = assistant({ needsApproval });
    const replies = await time(() =>
      inTurn(n, (at) => agent.chat(runtime, "Look", { conversation: conversationOf(at) })),
    );
    strictEqual(replies.filter(({ status }) => status === (needsApproval ? "needs_approval" : "answered")).length, n);
  };
}

function oneChat(script: (n: number) => Script): Trial {
  return async (n, { time }) => {
    const { agent, runtime, executed } = assistant(script(n));
    strictEqual((await time(() => agent.chat(runtime, "Look"))).text, "Done");
    strictEqual(executed(), n);
  };
}

export const trials: GrowthCases = {
  "a chat of n messages, each with a tool call": sized(
    300,
    chats(() => "main"),
  ),
  "n conversations in one context": sized(500, chats(String)),
  "n conversations that wait for approval": sized(500, chats(String, true)),
  "n tool calls in one reply": sized(
    2000,
    oneChat((calls) => ({ calls })),
  ),
  "n steps for one message": sized(
    300,
    oneChat((steps) => ({ steps })),
  ),
};
