import { type LLMAttempt, reasonOf } from "@reactifact/core";
import { createParser } from "eventsource-parser";
import { BadReply } from "./failures.js";
import { Reply } from "./reply.js";

/** How long a stream may stay open once the model has finished, to bring its usage and free its connection. */
const LINGER_MS = 2000;

/** Reads a response as what it is, since some servers ignore `stream`. */
export async function readReply(response: Response, attempt: LLMAttempt): Promise<Reply> {
  const reply = new Reply();
  const type = response.headers.get("content-type") ?? "";
  const streamed = type.includes("event-stream") || (attempt.onText !== undefined && !/json|html/.test(type));
  try {
    if (streamed && response.body) await readEvents(response.body, reply, attempt);
    else reply.addBody(await response.text().catch(connectionLost));
  } catch (error) {
    if (error instanceof BadReply) throw error;
    throw new BadReply("llm_bad_response", `the reply is not a chat completion (${reasonOf(error)})`);
  }
  return reply;
}

/** The SDK's own stream reader waits past `[DONE]` for the connection to close, and takes an abort for a clean end. */
async function readEvents(body: ReadableStream<Uint8Array>, reply: Reply, attempt: LLMAttempt): Promise<void> {
  let done = false;
  const parser = createParser({
    onEvent({ data }): void {
      done ||= data.startsWith("[DONE]");
      if (done || !data) return;
      attempt.heartbeat();
      const text = reply.addChunk(data);
      attempt.onText?.(text);
    },
  });
  const reader = body.getReader();
  const decoder = new TextDecoder();
  const hangUp = (): void => void reader.cancel().catch(() => {});
  let linger: ReturnType<typeof setTimeout> | undefined;
  try {
    while (!done) {
      // Once the model has finished, a lost connection costs only the usage.
      const chunk = await reader.read().catch((error: unknown) => (reply.finished ? undefined : connectionLost(error)));
      const ended = !chunk || chunk.done;
      // Some servers leave out the blank line after their last event.
      parser.feed(ended ? "\n" : decoder.decode(chunk.value, { stream: true }));
      if (ended) break;
      if (reply.finished) linger ??= setTimeout(hangUp, LINGER_MS);
    }
  } finally {
    // Cancelling before the body's last byte would close a connection that the next request can reuse.
    const release = (): void => clearTimeout(linger);
    reader.read().then(release, release).then(hangUp);
  }
}

function connectionLost(error: unknown): never {
  throw new BadReply("llm_incomplete", `the connection was lost (${reasonOf(error)})`);
}
