import { setTimeout as sleep } from "node:timers/promises";
import { type Agent, answered, consume, defineAgent, defineArtifact, PendingQuestion } from "@reactifact/core";
import { z } from "zod";

export const Request = defineArtifact("Request", z.object({ text: z.string().trim().min(1) }));
const Finding = defineArtifact("Finding", z.object({ topic: z.string(), text: z.string() }));
export const Reply = defineArtifact("Reply", z.object({ text: z.string() }));

const TOPICS = ["order", "policy"];

function approvalOf(requestId: string): string {
  return `approve-${requestId}`;
}

/**
 * A refund desk. A request's turn checks two things at once and then asks a person; the answer's turn writes a reply
 * and then signs it. Each run waits `modelMs` in place of a model call, so a turn takes twice that.
 */
export function refundDesk(modelMs: number): Agent[] {
  const callModel = (signal: AbortSignal): Promise<void> => sleep(modelMs, undefined, { signal });

  const checkers = TOPICS.map((topic) =>
    defineAgent({
      name: `${topic}_checker`,
      consumes: [consume(Request, { on: ["created"] })],
      produces: [Finding],
      async run({ trigger, effects, signal }) {
        await callModel(signal);
        effects.create(Finding, { topic, text: `The ${topic} allows: ${trigger.data.text}` }).link("about", trigger);
      },
    }),
  );

  const proposer = defineAgent({
    name: "proposer",
    consumes: [consume(Finding, { debounce: true })],
    produces: [PendingQuestion],
    async run({ trigger, context, effects, signal }) {
      await callModel(signal);
      for (const request of context.related(trigger, "about").filter(Request.is)) {
        const question = `Refund "${request.data.text}"?`;
        effects.ask({ id: approvalOf(request.id), question, kind: "approval", options: ["yes", "no"] });
      }
    },
  });

  const writer = defineAgent({
    name: "writer",
    consumes: [answered("approval")],
    produces: [Reply],
    async run({ trigger, effects, signal }) {
      await callModel(signal);
      const text = trigger.data.answer === "yes" ? "Your refund is on its way." : "We cannot refund this.";
      effects.create(Reply, { text }).link("follows", trigger);
    },
  });

  const signer = defineAgent({
    name: "signer",
    consumes: [consume(Reply, { on: ["created"] })],
    async run({ trigger, effects, signal }) {
      await callModel(signal);
      // An append, so that a commit made twice would show.
      effects.update(trigger, ({ text }) => ({ text: `${text} The refund desk.` }));
    },
  });

  return [...checkers, proposer, writer, signer];
}
