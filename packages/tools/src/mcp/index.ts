export { connectMcp, type McpConnection } from "./connect.js";
export type { McpHttpOptions, McpOptions, McpStdioOptions, McpToolInfo } from "./options.js";
