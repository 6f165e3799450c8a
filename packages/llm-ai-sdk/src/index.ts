export { type AISDKOptions, aiSdkLLM } from "./ai-sdk-llm.js";
export type { AISDKModel } from "./spec.js";
