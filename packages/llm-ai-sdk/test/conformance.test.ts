import { llmConformance } from "@reactifact/testing";
import { describe, test } from "vitest";
import { play } from "../../testing/test/llm-server.js";
import { connect, providers } from "./providers.js";

describe.each(Object.entries(providers))("%s", (label, provider) => {
  const cases = llmConformance((scenario) => connect(provider, [play(scenario, provider.encode)]));
  // Gemini sends arguments as an object, so it cannot send broken ones.
  const playable = cases.filter(({ name }) => label !== "Google" || !name.includes("broken tool arguments"));
  for (const { name, run } of playable) test(name, run);
});
