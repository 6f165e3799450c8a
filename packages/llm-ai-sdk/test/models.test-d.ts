import { anthropic } from "@ai-sdk/anthropic";
import { google } from "@ai-sdk/google";
import { openai } from "@ai-sdk/openai";
import { anthropic as anthropicV2 } from "anthropic-v2";
import { anthropic as anthropicV4 } from "anthropic-v4";
import { aiSdkLLM } from "../src/index.js";

for (const model of [anthropicV2("m"), anthropic("m"), anthropicV4("m"), google("m"), openai("m")]) aiSdkLLM(model);

// @ts-expect-error A provider is not a model.
aiSdkLLM(anthropic);
// @ts-expect-error Nor is an embedding model a language model.
aiSdkLLM(openai.embedding("m"));
