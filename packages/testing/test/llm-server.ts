import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/** A loopback server that plays a conformance scenario. `encode` gives a body, or a stream's events. */
export async function serve(scenario, encode) {
  const server = createServer(async (request, response) => {
    const body = await json(request);
    if (scenario.kind === "hang") return;
    const reply = scenario.status ? { type: "error", error: { type: "error", message: "no" } } : encode(scenario, body);
    const stream = Array.isArray(reply);
    response.writeHead(scenario.status ?? 200, { "content-type": stream ? "text/event-stream" : "application/json" });
    response.end(stream ? reply.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("") : JSON.stringify(reply));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { baseURL: `http://127.0.0.1:${server.address().port}/v1`, close: () => server.close().closeAllConnections() };
}

export function chatCompletion({ kind, text, name, arguments: args }, { stream }) {
  const tool_calls = name && [{ index: 0, id: "c1", type: "function", function: { name, arguments: args } }];
  const message = { role: "assistant", content: text, tool_calls };
  const end = { index: 0, finish_reason: kind === "length" ? "length" : "stop" };
  const usage = { prompt_tokens: 3, completion_tokens: 5 };
  if (!stream) return { choices: [{ ...end, message }], usage };
  const events = [
    { choices: [{ index: 0, delta: message }] },
    { choices: [{ ...end, delta: {} }] },
    { choices: [], usage },
  ];
  return kind === "broken_stream" ? events.slice(0, 1) : events;
}
