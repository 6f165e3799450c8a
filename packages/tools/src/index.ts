export { type Approval, TOOL_APPROVAL } from "./approval.js";
export { AssistantMessage, type CallOutcome, type StopReason, ToolCall, ToolResult, UserMessage } from "./artifacts.js";
export type { ChatOptions, ChatResult, ConversationOptions } from "./chat.js";
export type { Reply, UndoneCall } from "./reply.js";
export type { ToolAgentOptions } from "./settings.js";
export { defineTool, type Tool, type ToolContext, type ToolDefinition } from "./tool.js";
export { type ToolAgent, toolAgent } from "./tool-agent.js";
