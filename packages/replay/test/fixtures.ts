import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  type Agent,
  defineAgent,
  defineArtifact,
  type LLM,
  type LLMRequest,
  memoryStore,
  openSession,
  Runtime,
  type RuntimeSettings,
} from "@reactifact/core";
import { onTestFinished } from "vitest";
import { z } from "zod";

export const Question = defineArtifact("Question", z.object({ text: z.string() }));
export const Answer = defineArtifact("Answer", z.object({ text: z.string(), at: z.number().optional() }));
export const Note = defineArtifact("Note", z.record(z.string(), z.unknown()));

export const ask = (content: string): LLMRequest => ({ messages: [{ role: "user", content }] });

export const answerer = defineAgent({
  name: "answerer",
  consumes: [Question],
  produces: [Answer],
  async run({ trigger, effects, llm }) {
    const text = llm ? (await llm.complete(ask(trigger.data.text))).text : trigger.data.text.toUpperCase();
    effects.create(Answer, { text }).link("answers", trigger);
  },
});

export function changed(agent: Agent, changes: Partial<Parameters<typeof defineAgent>[0]>): Agent {
  const { name, consumes, produces, retry, whenIdle, run } = agent;
  return defineAgent({ name, consumes, produces, retry, whenIdle, run, ...changes });
}

/** Never gives the same reply twice. */
export function countingLLM(): LLM {
  let calls = 0;
  return { complete: async () => ({ text: `reply ${++calls}` }) };
}

export function tempFile(): string {
  const folder = mkdtempSync(join(tmpdir(), "reactifact-replay-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, "calls.jsonl");
}

/** A store with the session "s", which had one turn for each question. */
export async function storeWith(settings: RuntimeSettings, questions = ["why?"]) {
  const store = memoryStore();
  const session = await openSession(store, "s");
  for (const text of questions) {
    session.context.create(Question, { text });
    await new Runtime({ session, ...settings }).run();
  }
  return { store, session };
}
