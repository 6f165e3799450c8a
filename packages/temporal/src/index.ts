export {
  type SendOptions,
  type SentInput,
  type SessionClient,
  type SessionClientOptions,
  sessionClient,
  type WaitOptions,
} from "./client.js";
export type { TurnSummary } from "./protocol.js";
export type { Writer } from "./writes.js";
