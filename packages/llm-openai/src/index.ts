export { fromEnv, openaiLLM } from "./openai-llm.js";
export type { Environment, OpenAIOptions } from "./options.js";
