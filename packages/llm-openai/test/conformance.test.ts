import { llmConformance } from "@reactifact/testing";
import { test } from "vitest";
import { chatCompletion, play } from "../../testing/test/llm-server.js";
import { connect } from "./support.js";

for (const { name, run } of llmConformance((scenario) => connect([play(scenario, chatCompletion)]))) test(name, run);
