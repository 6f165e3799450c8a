import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { openaiLLM } from "@reactifact/llm-openai";

const reply = { choices: [{ index: 0, message: { role: "assistant", content: "Hello." }, finish_reason: "stop" }] };
const server = createServer((_request, response) => {
  response.writeHead(200, { "content-type": "application/json", connection: "close" }).end(JSON.stringify(reply));
});
await once(server.listen(0, "127.0.0.1"), "listening");

const llm = openaiLLM({ model: "tiny", baseURL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1` });
assert.equal((await llm.complete({ messages: [{ role: "user", content: "Hi." }] })).text, "Hello.");
server.close();
