import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { trials as dispatch } from "../src/growth/dispatch.js";
import { trials as history } from "../src/growth/history.js";
import { trials as matching } from "../src/growth/matching.js";
import { trials as memory } from "../src/growth/memory.js";
import { trials as sqlite } from "../src/growth/sqlite.js";
import { trials as state } from "../src/growth/state.js";
import { trials as tools } from "../src/growth/tools.js";
import { untimed } from "../src/harness/trial.js";

const scratch = mkdtempSync(join(tmpdir(), "reactifact-bench-test-"));
afterAll(() => rmSync(scratch, { recursive: true }));

describe.each(Object.entries({ matching, state, dispatch, history, sqlite, tools, memory }))("%s", (_, trials) => {
  test.each(Object.entries(trials))("%s gives its checked result", async (_, trial) => {
    await expect(trial(100, untimed(mkdtempSync(join(scratch, "case-"))))).resolves.toBeUndefined();
  });
});
