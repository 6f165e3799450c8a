import { expect, test } from "vitest";
import { z } from "zod";
import { parseToolCalls, structured } from "../../src/index.js";

const deep = `${'{"a":'.repeat(20_000)}1${"}".repeat(20_000)}`;

test("a reply nested past the limit is invalid output, not a stack overflow", async () => {
  const llm = { complete: async () => ({ text: deep }) };
  await expect(structured(llm, z.json(), { prompt: "" })).rejects.toMatchObject({ code: "llm_invalid_output" });
});

test("tool arguments nested past the limit are broken arguments", () => {
  const [call] = parseToolCalls([{ id: "1", name: "tool", arguments: deep }]);
  expect(call.argumentsError).toContain("nested past the limit");
});
