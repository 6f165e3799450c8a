// A small app whose session has a bit of everything: ranking, a retry, a failure, staleness and a question.
import { setTimeout as sleep } from "node:timers/promises";
import {
  answered,
  consume,
  defineAgent,
  defineArtifact,
  type LLM,
  openSession,
  PendingQuestion,
  Runtime,
  type Store,
} from "@reactifact/core";
import { uncertaintyPolicy } from "@reactifact/scheduler";
import { jsonlSink, runTracer } from "@reactifact/tracing";
import { z } from "zod";

export const Alert = defineArtifact("Alert", z.object({ text: z.string(), severity: z.number() }));
const Hypothesis = defineArtifact("Hypothesis", z.object({ text: z.string(), odds: z.number() }));
const Evidence = defineArtifact("Evidence", z.object({ text: z.string(), source: z.string() }));
const Report = defineArtifact("Report", z.object({ text: z.string(), status: z.string() }));

const LEADS = {
  pool: { text: "Connection pool is full", odds: 0.62, finding: "Pool waits rose at 14:02", relation: "supports" },
  deploy: { text: "Release 412 is slower", odds: 0.48, finding: "It shipped at 14:01", relation: "supports" },
  cache: { text: "The cache is cold", odds: 0.21, finding: "Hit rate is still 97%", relation: "contradicts" },
  dns: { text: "DNS is timing out", odds: 0.04, finding: "Lookups take 2 ms", relation: "contradicts" },
};

const llm: LLM = {
  async complete({ messages }) {
    const { length } = JSON.stringify(messages);
    await sleep(length);
    return { text: "", usage: { inputTokens: 9 * length, outputTokens: length } };
  },
};

const think = (model: LLM | undefined, content: string) => model?.complete({ messages: [{ role: "user", content }] });

const planner = defineAgent({
  name: "planner",
  consumes: [consume(Alert, { on: ["created"] })],
  produces: [Hypothesis],
  async run({ trigger, effects, llm }) {
    await think(llm, trigger.data.text);
    for (const [id, { text, odds }] of Object.entries(LEADS)) effects.create(Hypothesis, { text, odds }, { id });
  },
});

const investigator = defineAgent({
  name: "investigator",
  consumes: [consume(Hypothesis, { on: ["created"] })],
  produces: [Evidence],
  async run({ trigger, effects, llm }) {
    const { finding, relation } = LEADS[trigger.id as keyof typeof LEADS];
    await think(llm, trigger.data.text.repeat(trigger.id.length));
    effects
      .create(Evidence, { text: finding, source: "metrics" }, { id: `${trigger.id}-evidence` })
      .link(relation, trigger);
  },
});

const pager = defineAgent({
  name: "pager",
  consumes: [consume(Alert, { on: ["created"] })],
  retry: { attempts: 2, delayMs: 5 },
  run() {
    throw new Error("The paging service answered 503");
  },
});

const reporter = defineAgent({
  name: "reporter",
  consumes: [consume(Evidence, { debounce: true })],
  produces: [Report, PendingQuestion],
  whenIdle: true,
  async run({ context, effects, llm }) {
    const evidence = context.list(Evidence);
    await think(llm, JSON.stringify(evidence.map(({ data }) => data.text)));
    const text = "Release 412 fills the connection pool, so checkouts queue.";
    const report = effects.create(Report, { text, status: "draft" }, { id: "report" });
    for (const { id } of evidence.slice(0, 2)) report.link("cites", id);
    const notes = { release: 412, risk: "Low: it has no migration." };
    effects.ask({
      id: "rollback",
      kind: "approval",
      question: "Roll back release 412?",
      options: ["yes", "no"],
      notes,
    });
  },
});

const operator = defineAgent({
  name: "operator",
  consumes: [answered("approval")],
  run({ trigger, effects }) {
    effects.update("report", { status: trigger.data.answer === "yes" ? "rolled back" : "left running" });
  },
});

const scheduler = uncertaintyPolicy({
  rules: [
    function likelyEnough(context, _, event) {
      return (context.get(event.artifactId, Hypothesis)?.data.odds ?? 1) > 0.1;
    },
  ],
  metric: (context, _, event) => context.get(event.artifactId, Hypothesis)?.data.odds ?? 1,
  rankLimit: 2,
  overflow: "defer",
});

/** Runs one turn of the app on a session, and raises the alert first if the session is new. */
export async function runIncident(store: Store, id: string, traces?: string) {
  const session = await openSession(store, id);
  if (session.position === undefined) {
    session.context.create(Alert, { text: "Checkout takes 4 s", severity: 2 }, { id: "alert" });
  }
  const tracer = traces === undefined ? undefined : runTracer({ sinks: [jsonlSink(traces)], captureMessages: true });
  const agents = [planner, pager, investigator, reporter, operator];
  await new Runtime({ session, agents, llm, scheduler, tracer, isolateErrors: true, onAgentError() {} }).run();
  await tracer?.flush();
  return session;
}
