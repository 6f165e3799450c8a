import { Context, defineAgent, defineArtifact, Runtime } from "@reactifact/core";
import { z } from "zod";
import { memorySink, runTracer } from "../src/index.js";

export const Question = defineArtifact("Question", z.object({ text: z.string() }));
export const Answer = defineArtifact("Answer", z.object({ text: z.string() }));

export const agent = (name, run, more = {}) =>
  defineAgent({ name, consumes: [Question], produces: [Answer], run, ...more });

export const echo = agent("echo", ({ trigger, effects }) => {
  effects.create(Answer, { text: trigger.data.text }, { id: "a" }).link("answers", trigger);
});

/** Asks the model, reports a tool call, announces and writes, all with the question's text. */
export const researcher = agent("researcher", async ({ trigger, llm, effects, announce, reportToolCall }) => {
  const { text } = trigger.data;
  announce(`searching for ${text}`, { text });
  const reply = await llm.complete({ messages: [{ role: "user", content: text }], temperature: 0.5 });
  const startedAt = performance.timeOrigin + performance.now();
  reportToolCall({ name: "search", callId: "c1", arguments: { text }, result: [text], startedAt, durationMs: 0 });
  effects.create(Answer, { text: reply.text });
});

export const parrot = {
  provider: "openai.chat",
  model: "parrot",
  async complete({ messages }) {
    const text = messages.at(-1).content;
    return {
      text: `you said ${text}`,
      toolCalls: [{ id: "c1", name: "search", arguments: { text } }],
      finishReason: "tool_calls",
      usage: { inputTokens: 3, outputTokens: 5 },
      providerData: { reasoning: text },
      model: "parrot-1",
    };
  },
};

export function asking(...texts) {
  const context = new Context();
  for (const [at, text] of texts.entries()) context.create(Question, { text }, { id: `q${at}` });
  return context;
}

export const turn = (tracer, options = {}) =>
  new Runtime({ context: asking("why?"), agents: [echo], llm: parrot, tracer, ...options }).run();

/** The trace of one turn, whether or not it throws. */
export async function traceOf(options = {}, tracerOptions = {}) {
  const sink = memorySink();
  await turn(runTracer({ sinks: [sink], ...tracerOptions }), options).catch(() => undefined);
  return sink.traces[0];
}

export const firstRun = (trace) => trace.generations[0].runs[0];
