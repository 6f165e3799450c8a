import {
  type Agent,
  answered,
  defineAgent,
  defineArtifact,
  PendingQuestion,
  type Scheduler,
  structured,
} from "@reactifact/core";
import { type Metric, type Rule, uncertaintyPolicy } from "@reactifact/scheduler";
import { z } from "zod";

export const Task = defineArtifact("Task", z.object({ text: z.string().trim().min(1), tag: z.string().optional() }));
export const Summary = defineArtifact(
  "Summary",
  z.object({ artist: z.string(), text: z.string(), status: z.enum(["draft", "approved", "rejected"]) }),
);

const MONEY =
  /[$€£¥]|\b(?:money|budgets?|costs?|prices?|pricing|revenues?|profits?|invoices?|pay|payments?|salar(?:y|ies)|cash|loans?|tax(?:es)?|dollars?|euros?)\b/i;

/** Offline, an artist quotes the sentence that `suits` it, or else the first. */
function artist(name: string, speciality: string, suits: RegExp): Agent {
  return defineAgent({
    name,
    capabilities: [speciality],
    consumes: [Task],
    produces: [Summary, PendingQuestion],
    async run({ trigger, llm, effects }) {
      const sentences = trigger.data.text.split(/(?<=[.!?])\s+/);
      const system = `Summarise the user's task in one sentence. Your speciality is ${speciality}.`;
      const { text } = llm
        ? await structured(llm, z.object({ text: z.string().min(1) }), { system, prompt: trigger.data.text })
        : { text: sentences.find((sentence) => suits.test(sentence)) ?? (sentences[0] as string) };
      const summary = effects.create(Summary, { artist: name, text, status: "draft" }).link("summarises", trigger);
      effects
        .ask({ question: "Approve this summary?", kind: "approval", options: [true, false] })
        .link("about", summary);
    },
  });
}

const publisher = defineAgent({
  name: "publisher",
  consumes: [answered("approval")],
  run({ trigger, context, effects }) {
    const status = trigger.data.answer ? "approved" : "rejected";
    for (const summary of context.related(trigger, "about")) effects.update(summary, { status });
  },
});

export const agents: Agent[] = [
  artist("artist_a", "plain language", /./),
  artist("artist_b", "money and figures", MONEY),
  publisher,
];

const barArtistBFromTagX: Rule = (context, agent, event) =>
  agent.name !== "artist_b" || context.get(event.artifactId, Task)?.data.tag !== "x";

const preferArtistBForMoney: Metric = (context, agent, event) =>
  agent.name === "artist_b" && MONEY.test(context.get(event.artifactId, Task)?.data.text ?? "") ? 1 : 0;

export const scheduler: Scheduler = uncertaintyPolicy({
  rules: [barArtistBFromTagX],
  metric: preferArtistBForMoney,
  llmTieBreak: 0.05,
  rankLimit: 1,
});
