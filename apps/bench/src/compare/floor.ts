// No framework: an await and a zod check for each step.
import { z } from "zod";
import { checked, inTurn, messageText, range } from "./work.js";

const Value = z.object({ value: z.number() });
const Message = z.object({ step: z.number(), text: z.string() });

async function count(from: number, steps: number): Promise<number> {
  const add = async (value: number): Promise<number> => Value.parse({ value: value + 1 }).value;
  let value = from;
  for (let step = 0; step < steps; step++) value = await add(value);
  return value;
}

export const trials = checked({
  loop: (n, { time }) => time(() => count(0, n)),
  fanout: (n, { time }) =>
    time(async () => {
      const items = range(n).map((value) => Value.parse({ value }));
      const doubled = await Promise.all(items.map(async ({ value }) => Value.parse({ value: value * 2 })));
      return doubled.reduce((sum, { value }) => sum + value, 0);
    }),
  turns: (n, { time }) => time(() => inTurn(n, (turn) => count(turn, 3))),
  grow: (n, { time }) => time(() => inTurn(n, async (step) => Message.parse({ step, text: messageText(step) }).text)),
});
