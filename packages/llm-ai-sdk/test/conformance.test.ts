import { createOpenAI } from "@ai-sdk/openai";
import { llmConformance } from "@reactifact/testing";
import { test } from "vitest";
import { chatCompletion, serve } from "../../testing/test/llm-server.js";
import { aiSdkLLM } from "../src/index.js";

const cases = llmConformance(async (scenario) => {
  const { baseURL, close } = await serve(scenario, chatCompletion);
  return { llm: aiSdkLLM(createOpenAI({ baseURL, apiKey: "test" }).chat("m"), { maxRetries: 0 }), close };
});
for (const { name, run } of cases) test(name, run);
