import { llmError, structured, withFallback } from "@reactifact/core";
import { expect, test } from "vitest";
import { z } from "zod";
import { scriptedLLM } from "../src/index.js";

test("a script drives a fallback and a repair, then runs out", async () => {
  const down = scriptedLLM(() => llmError("llm_unavailable", { model: "a", reason: "down" }));
  const llm = scriptedLLM(["nonsense", { json: 4 }]);
  expect(await structured(withFallback([down, llm]), z.number(), { prompt: "2+2" })).toBe(4);
  expect(llm.requests.map(({ messages }) => messages.length)).toEqual([1, 3]);
  await expect(llm.complete(llm.requests[0])).rejects.toMatchObject({ code: "script_exhausted" });
});
