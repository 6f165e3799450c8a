import { structured } from "@reactifact/core";
import { llmConformance } from "@reactifact/testing";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { chatCompletion, serve } from "../../testing/test/llm-server.js";
import { openaiLLM } from "../src/index.js";

async function connect(scenario, encode = chatCompletion) {
  const { baseURL, close } = await serve(scenario, encode);
  return { llm: openaiLLM({ model: "m", baseURL, maxRetries: 0 }), close };
}

for (const { name, run } of llmConformance(connect)) test(name, run);

test("optional fields go out nullable and come back absent, through a think block and a fence", async () => {
  let sent: unknown;
  const text = '<think>{}</think>\n```json\n{"value":[{"a":null}]}\n```';
  const { llm, close } = await connect({ kind: "text", text }, (scenario, body) => {
    sent = body.response_format.json_schema.schema.properties.value.items;
    return chatCompletion(scenario, body);
  });
  onTestFinished(close);
  expect(await structured(llm, z.array(z.object({ a: z.string().optional() })), { prompt: "?" })).toStrictEqual([{}]);
  expect(sent).toMatchObject({ required: ["a"], properties: { a: { anyOf: [{ type: "string" }, { type: "null" }] } } });
});
