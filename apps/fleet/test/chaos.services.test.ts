import { expect, it } from "vitest";
import { chaos } from "../src/trials/chaos.js";

it("ends every session as one process would, though a worker is killed and another frozen", async () => {
  const report = await chaos({ sessions: 24, kills: 1 });
  expect(report).toMatchObject({ turns: 48, wrong: [] });
  // Without these, the blows might have missed.
  expect(report.killed[0]).toBeGreaterThan(0);
  expect(report.fenced).toBeGreaterThan(0);
  expect(report.resumed).toBeGreaterThan(0);
});
