import { expectTypeOf } from "vitest";
import { z } from "zod";
import {
  absent,
  answered,
  Context,
  consume,
  correlate,
  defineAgent,
  defineArtifact,
  join,
  PendingQuestion,
  Runtime,
} from "../src/index.js";

const Question = defineArtifact("Question", z.object({ text: z.string(), tags: z.array(z.string()).default([]) }));
const Answer = defineArtifact("Answer", z.object({ text: z.string(), score: z.number() }));
const Order = defineArtifact("Order", z.object({ orderId: z.string(), total: z.number() }));
const Payment = defineArtifact("Payment", z.object({ orderId: z.string(), paidAt: z.date() }));
const Blob = defineArtifact("Blob", z.object({ json: z.json(), pair: z.tuple([z.string(), z.number()]) }));

defineAgent({
  name: "one type",
  consumes: [Question],
  produces: [Answer],
  async run({ trigger, effects, inputs, context }) {
    expectTypeOf(trigger.type).toEqualTypeOf<"Question">();
    expectTypeOf(trigger.data.tags).toEqualTypeOf<readonly string[]>();
    expectTypeOf(inputs.one(Question).data.text).toEqualTypeOf<string>();
    expectTypeOf(context.latest(Answer)?.data.score).toEqualTypeOf<number | undefined>();
    const answer = effects.create(Answer, { text: "", score: 1 }).link("answers", trigger);
    effects.update(answer, ({ score }) => ({ score: score + 1 }));
    effects.update(trigger, { tags: trigger.data.tags });
    effects.update("some id", { anything: 1 });
    // @ts-expect-error not in produces
    effects.create(Question, { text: "" });
    // @ts-expect-error not in produces
    effects.createOnce(Order, { orderId: "", total: 1 }, { id: "x" });
    // @ts-expect-error a field is missing
    effects.create(Answer, { text: "" });
    // @ts-expect-error a field of the wrong type
    effects.update(trigger, { text: 1 });
    // @ts-expect-error no such field
    effects.update(answer, { txet: "" });
    // @ts-expect-error asking needs PendingQuestion in produces
    effects.ask({ question: "?" });
    // @ts-expect-error not consumed
    inputs.all(Answer);
    // @ts-expect-error data is frozen
    trigger.data.text = "";
    // @ts-expect-error a run's view cannot write
    context.create(Question, { text: "" });
  },
});

defineAgent({
  name: "a union, narrowed",
  consumes: [Question, consume(Answer, { when: ({ data }) => data.score > 0 }), consume(Order, { wakes: false })],
  run({ trigger, inputs, effects }) {
    expectTypeOf(trigger.type).toEqualTypeOf<"Question" | "Answer">();
    if (trigger.type === "Answer") expectTypeOf(trigger.data.score).toEqualTypeOf<number>();
    if (Question.is(trigger)) expectTypeOf(trigger.data.tags).toEqualTypeOf<readonly string[]>();
    else expectTypeOf(trigger.data.score).toEqualTypeOf<number>();
    expectTypeOf(inputs.all(Order)[0]?.data.total).toEqualTypeOf<number | undefined>();
    // @ts-expect-error only one member of the union has it
    trigger.data.score;
    // @ts-expect-error without produces, an agent creates nothing
    effects.create(Answer, { text: "", score: 1 });
  },
});

defineAgent({
  name: "a join",
  consumes: [
    join([Order, consume(Payment, { when: ({ data }) => data.paidAt.getTime() > 0 })], {
      key: ({ data }) => data.orderId,
    }),
  ],
  run({ trigger, inputs }) {
    expectTypeOf(trigger.type).toEqualTypeOf<"Order" | "Payment">();
    expectTypeOf(inputs.one(Payment).data.paidAt).toEqualTypeOf<Date>();
  },
});

defineAgent({
  name: "absences and answers",
  consumes: [
    absent(Order, { without: Payment, key: ({ data }) => data.orderId }),
    correlate({ require: [Order], forbid: [Payment], key: ({ data }) => data.orderId }),
    answered("approval"),
  ],
  produces: [PendingQuestion, Answer],
  run({ trigger, effects }) {
    expectTypeOf(trigger.type).toEqualTypeOf<"Order" | "PendingQuestion">();
    effects.ask({ question: "?", options: ["yes", "no"], id: "q" });
  },
});

// @ts-expect-error the key must exist on every type
join([Order, Question], { key: ({ data }) => data.orderId });
// @ts-expect-error no such event
consume(Order, { on: ["changed"] });

const context = new Context();
const question = context.create(Question, { text: "defaults may be left out" });
expectTypeOf(context.update(question, { text: "" }).data.text).toEqualTypeOf<string>();
expectTypeOf(context.get(question.id)?.data).toEqualTypeOf<unknown>();
expectTypeOf(context.get(question.id, Question)?.data.text).toEqualTypeOf<string | undefined>();
const blob = context.create(Blob, { json: { a: [1, null] }, pair: ["a", 1] });
context.create(Blob, blob.data);
expectTypeOf(blob.data.pair).toEqualTypeOf<readonly [string, number]>();
// @ts-expect-error the past is read-only
context.at(0).delete(question);
// @ts-expect-error a runtime needs a context or a session
new Runtime({ agents: [] });
