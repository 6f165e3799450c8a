export { fromEnv, openaiLLM } from "./openai-llm.js";
export type { OpenAIOptions } from "./options.js";
