import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

const output = execFileSync("node_modules/.bin/medic_lab", ["--json", "--offline", "--store", "lab.db"], {
  encoding: "utf8",
  stdio: "pipe",
});
const report: { hypotheses: { evidence: unknown[] }[] } = JSON.parse(output);
assert.ok(report.hypotheses.some(({ evidence }) => evidence.length > 0));
