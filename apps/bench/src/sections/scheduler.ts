import { deviation, groups, mean, range, transpose } from "d3-array";
import { randomLcg } from "d3-random";
import { credit, DOCUMENTS, drawMystery, investigate, ORDERS, WORLDS } from "../investigation/simulation.js";
import { type Accuracy, accuracyChart } from "../report/charts.js";
import { count, table } from "../report/format.js";
import type { Report, Section } from "./section.js";

const SEEDS = 500;
const BUDGETS = range(0, DOCUMENTS + 1, 4);
const IN_TABLE = [8, 24, 48, 72, 96];

function estimate(credits: readonly number[]): Pick<Accuracy, "mean" | "low" | "high"> {
  const centre = mean(credits) ?? 0;
  const margin = (1.96 * (deviation(credits) ?? 0)) / Math.sqrt(credits.length);
  return { mean: centre, low: centre - margin, high: centre + margin };
}

async function simulate(): Promise<Accuracy[]> {
  const points: Accuracy[] = [];
  for (const [world, shape] of Object.entries(WORLDS)) {
    const random = randomLcg(0.5);
    const mysteries = range(SEEDS).map(() => drawMystery(shape, random));
    for (const [order, schedulerOf] of Object.entries(ORDERS)) {
      const credits: number[][] = [];
      for (const mystery of mysteries) {
        // A smaller budget stops the same search earlier, so one search serves them all.
        const after = await investigate(mystery, schedulerOf(random), DOCUMENTS);
        credits.push(BUDGETS.map((budget) => credit(mystery, after(budget))));
      }
      const byBudget = transpose(credits);
      points.push(...BUDGETS.map((budget, at) => ({ world, order, budget, ...estimate(byBudget[at] ?? []) })));
    }
  }
  return points;
}

export const scheduler: Section = {
  summary: "how often a simulated investigation is right, by order and budget",
  async measure(): Promise<Report> {
    const points = await simulate();
    const listed = points.filter(({ budget }) => IN_TABLE.includes(budget));
    const rows = groups(
      listed,
      ({ world }) => world,
      ({ order }) => order,
    ).flatMap(([world, orders]) =>
      orders.map(([order, cells], at) => [
        at === 0 ? world : "",
        order,
        ...cells.map((cell) => `${count(100 * cell.mean)} ± ${count(100 * (cell.high - cell.mean))}`),
      ]),
    );
    const caption = `Right answers in percent, over ${SEEDS} seeded mysteries each. The ± and the chart's bands are 95% confidence intervals.`;
    return {
      text: `${caption}\n\n${table(["World", "Order", ...IN_TABLE.map((budget) => `${budget} runs`)], rows, 2)}`,
      chart: {
        description: "Right answers against the run budget, for four orders in four worlds",
        svg: accuracyChart(points),
      },
    };
  },
};
