import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { trials as floor } from "../src/compare/floor.js";
import { trials as floorOnSqlite } from "../src/compare/floor-sqlite.js";
import { trials as ours } from "../src/compare/reactifact.js";
import { trials as oursOnSqlite } from "../src/compare/reactifact-sqlite.js";
import { trials as traced } from "../src/compare/traced.js";
import { checked } from "../src/compare/work.js";
import { untimed } from "../src/harness/trial.js";

const scratch = mkdtempSync(join(tmpdir(), "reactifact-bench-test-"));
afterAll(() => rmSync(scratch, { recursive: true }));

describe.each(Object.entries({ ours, oursOnSqlite, traced, floor, floorOnSqlite }))("%s", (_, trials) => {
  // Shared, since reopen reads the file that grow leaves.
  const probe = untimed(mkdtempSync(join(scratch, "compare-")));
  test.each(Object.entries(trials))("%s gives its checked result", async (_, trial) => {
    for (const n of [1, 7, 120]) await expect(trial(n, probe)).resolves.toBeUndefined();
  });
});

test("a form that does less than the work fails its check", async () => {
  const { grow } = checked({ grow: async (n) => Array(n).fill("short") });
  await expect(grow?.(3, untimed(scratch))).rejects.toThrow("deep-equal");
});
