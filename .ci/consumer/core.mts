import assert from "node:assert/strict";
import { Context, defineAgent, defineArtifact, Runtime } from "@reactifact/core";
import { z } from "zod";

const Question = defineArtifact("Question", z.object({ text: z.string() }));
const Answer = defineArtifact("Answer", z.object({ text: z.string() }));
const answerer = defineAgent({
  name: "answerer",
  consumes: [Question],
  produces: [Answer],
  run({ trigger, effects }) {
    effects.create(Answer, { text: trigger.data.text.toUpperCase() });
    // @ts-expect-error The installed types must refuse what is not in `produces`.
    assert.throws(() => effects.create(Question, { text: "" }), { code: "undeclared_type" });
  },
});

const context = new Context();
context.create(Question, { text: "why?" });
await new Runtime({ context, agents: [answerer] }).run();
assert.equal(context.latest(Answer)?.data.text, "WHY?");
