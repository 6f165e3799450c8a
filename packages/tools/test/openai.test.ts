import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { openaiLLM } from "@reactifact/llm-openai";
import { expect, onTestFinished, test } from "vitest";
import { setUp } from "./support.js";

const toolCall = (fields) => ({ tool_calls: [{ index: 0, ...fields }] });
const REPLIES = [
  [
    toolCall({ id: "c1", type: "function", function: { name: "add", arguments: '{"a":20,' } }),
    toolCall({ function: { arguments: '"b":22}' } }),
  ],
  [{ content: "It is " }, { content: "42." }],
];

test("the loop streams and traces through the OpenAI adapter", async () => {
  const bodies = [];
  const server = createServer(async (request, response) => {
    const deltas = REPLIES[bodies.push(await json(request)) - 1];
    const chunks = [
      ...deltas.map((delta) => ({ choices: [{ index: 0, delta }] })),
      { choices: [{ index: 0, delta: {}, finish_reason: "stop" }], usage: { prompt_tokens: 5, completion_tokens: 2 } },
    ];
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(`${chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join("")}data: [DONE]\n\n`);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());

  const traced = [];
  const tracer = { startTurn: () => ({ record: (event) => traced.push(event), end() {} }) };
  const llm = openaiLLM({ model: "m", baseURL: `http://127.0.0.1:${server.address().port}/v1` });
  const { agent, runtime, context } = setUp([], {}, { llm, tracer });
  agent.send(context, "20+22?");
  const events = [];
  for await (const event of runtime.stream()) events.push(event);

  expect(events.flatMap(({ delta }) => delta ?? []).join("")).toBe("It is 42.");
  expect(events.at(-1).result).toMatchObject({ outcome: "completed", usage: { inputTokens: 10, outputTokens: 4 } });
  expect(agent.reply(context).text).toBe("It is 42.");
  expect(bodies[1].messages.slice(1)).toMatchObject([
    { role: "assistant", tool_calls: [{ id: "c1", function: { name: "add", arguments: '{"a":20,"b":22}' } }] },
    { role: "tool", tool_call_id: "c1", content: "42" },
  ]);
  expect(traced.filter(({ type }) => type === "tool_call")).toMatchObject([
    { name: "add", callId: "c1", result: "42" },
  ]);
});
