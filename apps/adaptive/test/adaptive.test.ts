import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";

const BIN = join(import.meta.dirname, "../dist/bin.js");

function adaptive(args, { input = "", env = {} } = {}) {
  return new Promise((resolve) => {
    const child = execFile(process.execPath, [BIN, ...args], { env }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
    child.stdin.end(input);
  });
}

async function serveModel(reply) {
  const server = createServer(async (request, response) => {
    const { status = 200, content } = reply(await json(request));
    const [body, type] =
      status === 200
        ? [
            `data: ${JSON.stringify({ choices: [{ index: 0, delta: { content }, finish_reason: "stop" }] })}\n\ndata: [DONE]\n\n`,
            "text/event-stream",
          ]
        : [JSON.stringify({ error: { message: content } }), "application/json"];
    response.writeHead(status, { "content-type": type }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { OPENAI_MODEL: "tiny", OPENAI_BASE_URL: `http://127.0.0.1:${server.address().port}/v1` };
}

test("artist b wins a task about money, and the answer is pinned", async () => {
  const { stdout, code } = await adaptive(["--yes"]);
  expect(code).toBe(0);
  expect(stdout).toContain("Mode: offline");
  expect(stdout).toMatch(/drop +artist_a +ranked 2 of 2 with score 0, past rankLimit 1/);
  expect(stdout).toContain("artist_b: The budget is $40,000");
  expect(stdout).toMatch(/run +publisher +pinned/);
  expect(stdout).toContain("The summary was approved.");
});

test("tag x bars artist b, even from money", async () => {
  const { stdout } = await adaptive(["--tag", "x", "--yes"]);
  expect(stdout).toMatch(/drop +artist_b +pruned by rule barArtistBFromTagX/);
  expect(stdout).toContain("artist_a: Plan the spring launch");
});

test("the prompt asks again until it gets a yes or a no", async () => {
  const { stdout } = await adaptive(["--text", "Paint the \u001b[31mfence."], { input: "perhaps\nNo\n" });
  expect(stdout.match(/Approve this summary\?/g)).toHaveLength(2);
  expect(stdout).toContain("artist_a: Paint the");
  expect(stdout).not.toContain("\u001b");
  expect(stdout).toContain("The summary was rejected.");
});

test("no answer is an error, never an approval", async () => {
  expect(await adaptive([])).toMatchObject({ code: 1, stderr: expect.stringContaining("--yes") });
});

test("a model breaks the tie and writes the summary, and a recording repeats both without it", async () => {
  const folder = mkdtempSync(join(tmpdir(), "adaptive-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [recording, trace] = [join(folder, "model.jsonl"), join(folder, "trace.jsonl")];
  const env = await serveModel(({ messages }) => ({
    content: JSON.stringify(
      messages.at(-1).content.includes("candidate") ? { first: 1 } : { text: "A fence, painted." },
    ),
  }));
  const task = ["--text", "Paint the fence.", "--yes"];

  const live = await adaptive([...task, "--record", recording, "--trace", trace], { env });
  expect(live.stdout).toContain("Mode: model tiny");
  expect(live.stdout).toMatch(/run +artist_b .*the model broke the tie/);
  expect(live.stdout).toContain("artist_b: A fence, painted.");
  expect(readFileSync(trace, "utf8").trim().split("\n")).toHaveLength(2);

  const replayed = await adaptive([...task, "--replay", recording]);
  expect(replayed.stdout.split("\n").slice(1)).toEqual(live.stdout.split("\n").slice(1));
});

test("a model's failure is shown, and no summary is made up", async () => {
  const env = await serveModel(() => ({ status: 401, content: "no such key" }));
  const { code, stdout, stderr } = await adaptive(["--yes"], { env });
  expect(code).toBe(1);
  expect(stderr).toContain("no such key");
  expect(stdout).not.toContain("artist_b:");
});
