import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/**
 * A loopback server that answers with each of `replies` in turn, and then repeats the last. A reply is a JSON body,
 * an array of stream events, or a function of the request that returns one of those or writes the response itself.
 */
export async function serve(...replies) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const closed = new Promise((resolve) => response.on("close", resolve));
    const request = { url: incoming.url, headers: incoming.headers, body: await json(incoming), response, closed };
    const step = replies[Math.min(requests.push(request), replies.length) - 1];
    server.emit("recorded");
    const reply = typeof step === "function" ? await step(request) : step;
    if (reply !== undefined && reply !== response) respond(response, reply);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  async function received(count) {
    while (requests.length < count) await once(server, "recorded");
  }
  return { baseURL: `http://127.0.0.1:${server.address().port}/v1`, requests, received, close };
}

export function respond(response, reply) {
  if (Array.isArray(reply)) return openStream(response, reply).end();
  return response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(reply));
}

/** Sends `events` and leaves the stream open. */
export function openStream(response, events) {
  response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
  response.write(events.map(sse).join(""));
  return response;
}

export const sse = (event) => `data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`;
export const hang = () => undefined;

export function failure(status, error = "no", headers = {}) {
  const body = typeof error === "string" ? { type: "error", error: { type: "error", message: error } } : error;
  return ({ response }) =>
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}

/** The reply that plays a conformance scenario, with `encode` giving the provider's wire format. */
export function play(scenario, encode) {
  if (scenario.kind === "hang") return hang;
  return scenario.kind === "http_error" ? failure(scenario.status) : (request) => encode(scenario, request);
}

export const chunk = (delta, finish_reason = null) => ({ choices: [{ index: 0, delta, finish_reason }] });
export const completion = (message, finish_reason = "stop") => ({ choices: [{ index: 0, message, finish_reason }] });

export function chatCompletion({ kind, text, name, arguments: args }, { body }) {
  const tool_calls = name && [{ index: 0, id: "c1", type: "function", function: { name, arguments: args } }];
  const message = { role: "assistant", [kind === "refusal" ? "refusal" : "content"]: text, tool_calls };
  const finish = kind === "length" ? "length" : "stop";
  const usage = { prompt_tokens: 3, completion_tokens: 5 };
  if (!body.stream) return { ...completion(message, finish), usage };
  return kind === "broken_stream" ? [chunk(message)] : [chunk(message), chunk({}, finish), { choices: [], usage }];
}

export const hello = { messages: [{ role: "user", content: "Hello" }] };
export const streamed = { onText() {} };

/** The request that follows a reply's tool calls, as it comes back from a store. */
export function followUp({ text, toolCalls, providerData }) {
  const results = toolCalls.map(({ id }) => ({ role: "tool", toolCallId: id, content: "done" }));
  const messages = [...hello.messages, { role: "assistant", content: text, toolCalls, providerData }, ...results];
  return JSON.parse(JSON.stringify({ messages }));
}
