import { completion, serve } from "../../testing/test/llm-server.js";
import { openaiLLM } from "../src/index.js";

export const ok = completion({ content: "ok" });

export async function connect(replies, options = {}) {
  const server = await serve(...replies);
  return { ...server, llm: openaiLLM({ model: "m", baseURL: server.baseURL, maxRetries: 0, ...options }) };
}
