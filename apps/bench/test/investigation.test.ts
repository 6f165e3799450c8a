import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { credit, DOCUMENTS, drawMystery, investigate, ORDERS, WORLDS } from "../src/investigation/simulation.js";

const evidence = (state) => state.list("Evidence").map(({ data }) => data);

test.each(Object.entries(ORDERS))("%s: a small budget gives the start of the whole search", async (_, order) => {
  for (const world of Object.values(WORLDS)) {
    const mystery = drawMystery(world, randomLcg(0.1));
    const whole = await investigate(mystery, order(randomLcg(0.2)), DOCUMENTS);
    expect(evidence(whole(DOCUMENTS))).toHaveLength(DOCUMENTS);
    for (const budget of [4, 20, 36]) {
      const cut = await investigate(mystery, order(randomLcg(0.2)), budget);
      expect(evidence(cut(budget))).toEqual(evidence(whole(budget)));
      expect(() => cut(budget + 1)).toThrow();
    }
  }
});

test("the verdict is a guess before any run, and right after reading documents that never err", async () => {
  const mystery = drawMystery({ hypotheses: 8, reliability: 1, isTruthDisputed: true }, randomLcg(0.3));
  const after = await investigate(mystery, undefined, DOCUMENTS);
  expect(credit(mystery, after(0))).toBe(1 / 8);
  expect(credit(mystery, after(DOCUMENTS))).toBe(1);
  expect(credit({ ...mystery, truth: (mystery.truth + 1) % 8 }, after(DOCUMENTS))).toBe(0);
});
