import { expect, test } from "vitest";
import { z } from "zod";
import { ToolCall } from "../src/index.js";
import { add, calls, faultsOf, outcomes, outline, refunds, setUp } from "./support.js";

const order = (number) => ["refund", { order: number }];

async function asked(script, overrides = {}) {
  const { refund, ran } = refunds(overrides);
  const parts = setUp(script, { tools: [refund, add] });
  return { ...parts, ran, reply: await parts.agent.chat(parts.runtime, "go") };
}

test("only the call that needs approval waits, and a yes runs it", async () => {
  const { agent, runtime, context, ran, reply } = await asked([calls(order(1), ["add", { a: 1, b: 1 }]), "Done."]);
  expect(reply).toMatchObject({
    status: "needs_approval",
    approvals: [{ question: 'Run refund with {"order":1}?', arguments: { order: 1 } }],
  });
  expect((await agent.resume(runtime)).status).toBe("needs_approval");
  expect([ran, outcomes(context)]).toEqual([[], [undefined, "ok"]]);
  context.answer(reply.approvals[0].id, true);
  expect((await agent.resume(runtime)).text).toBe("Done.");
  expect([ran, context.stale(), context.pendingQuestions()]).toEqual([[1], [], []]);
});

test("nothing but true approves, even if the question's options are removed", async () => {
  const { agent, runtime, context, ran, reply } = await asked([calls(order(1)), "Fine."]);
  const [approval] = reply.approvals;
  for (const answer of ["no", "true", 1, {}]) expect(() => context.answer(approval.id, answer)).toThrow(/true, false/);
  context.update(approval.id, { options: undefined });
  context.answer(approval.id, "no");
  await agent.resume(runtime);
  expect([ran, outcomes(context)]).toEqual([[], ["denied"]]);
});

test("the question shows what the tool will get, with hidden characters escaped", async () => {
  const input = z.object({ to: z.string(), amount: z.number().default(100) });
  const { reply } = await asked([calls(["refund", { to: "a\u202eb\u001b\u009b", extra: 1 }])], { input });
  expect(reply.approvals[0].question).toBe('Run refund with {"to":"a\\u202eb\\u001b\\u009b","amount":100}?');
});

test.each([
  ["call", (context) => context.update(context.latest(ToolCall), { arguments: { order: 2 } })],
  ["question", (context, approval) => context.update(approval.id, { question: "Say hello?" })],
  ["schema", (_context, _approval, shift) => shift()],
])("an approval does not survive a change of the %s", async (_name, change) => {
  let offset = 0;
  const input = z.object({ order: z.number().transform((number) => number + offset) });
  const { agent, runtime, context, ran, reply } = await asked([calls(order(1)), "Fine."], { input });
  change(context, reply.approvals[0], () => offset++);
  context.answer(reply.approvals[0].id, true);
  await agent.resume(runtime);
  expect([ran, outcomes(context)]).toEqual([[], ["not_run"]]);
});

test("a rule waives approval only by returning false, and bad arguments ask nobody", async () => {
  const needsApproval = async ({ order }) =>
    order === 3 ? Promise.reject(new Error("no rule")) : [false, true, undefined][order];
  const { context, ran, reply } = await asked([calls(order(0), order(1), order(2), order(3), order("x"))], {
    needsApproval,
  });
  expect([ran, outcomes(context)]).toEqual([[0], ["ok", undefined, undefined, "error", "error"]]);
  expect(reply.approvals).toHaveLength(2);
});

test("a new message withdraws the open question, and keeps the yes that came before it", async () => {
  const { agent, runtime, context, ran, reply, llm } = await asked([calls(order(1), order(2)), "Understood."]);
  context.answer(reply.approvals[0].id, true);
  expect((await agent.chat(runtime, "not the second")).text).toBe("Understood.");
  expect([ran, outcomes(context), context.pendingQuestions()]).toEqual([[1], ["ok", "not_run"], []]);
  expect(faultsOf(llm.requests[1])).toEqual([]);
  expect(outline(llm.requests[1]).at(-1)).toBe("user: not the second");
  expect(() => context.answer(reply.approvals[1].id, true)).toThrow();
});

test("stop withdraws a question, and cancels a yes that has not run", async () => {
  const { agent, runtime, context, ran, reply } = await asked([calls(order(1), order(2))]);
  context.answer(reply.approvals[0].id, true);
  expect(agent.stop(context)).toMatchObject({ status: "stopped", undone: [{ tool: "refund" }, { tool: "refund" }] });
  await runtime.run();
  expect([ran, outcomes(context), context.pendingQuestions()]).toEqual([[], ["not_run", "not_run"], []]);
});
