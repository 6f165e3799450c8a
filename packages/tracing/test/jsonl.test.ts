import { appendFileSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { jsonlSink, memorySink, readTraces, runTracer } from "../src/index.js";
import { asking, traceOf, turn } from "./support.js";

const root = mkdtempSync(join(tmpdir(), "traces-"));
afterAll(() => rmSync(root, { recursive: true }));
let file: string;
beforeEach(() => {
  file = join(mkdtempSync(join(root, "test-")), "traces.jsonl");
});

const trace = await traceOf({ context: asking("naïve 🙂\n\u2028") }, { captureContent: true });
const line = `${JSON.stringify(trace)}\n`;
const size = Buffer.byteLength(line);

test("concurrent turns each get a line, in order, in a private file in a new folder", async () => {
  const nested = join(root, "new", "folder", "traces.jsonl");
  const memory = memorySink();
  const tracer = runTracer({
    sinks: [jsonlSink(nested), memory],
    captureContent: true,
    maxContentLength: Infinity,
    onError: vi.fn(),
  });
  await Promise.all(Array.from({ length: 30 }, (_, at) => turn(tracer, { context: asking("é".repeat(at * 5000)) })));
  await tracer.flush({ timeoutMs: Infinity });
  expect(await readTraces(nested)).toEqual({
    traces: memory.traces,
    offset: statSync(nested).size,
    damaged: [],
    restarted: false,
  });
  expect(statSync(nested).mode & 0o077).toBe(0);
});

test("two sinks on one file keep large lines whole", async () => {
  const large = { ...trace, sessionId: "x".repeat(2e6) };
  await Promise.all([jsonlSink(file).write(large), jsonlSink(file).write(large)]);
  expect((await readTraces(file)).traces).toEqual([large, large]);
});

test("a follower gets each trace once, wherever its reads fall", async () => {
  const seen = [];
  let offset = 0;
  for (const byte of Buffer.from(line + line)) {
    appendFileSync(file, Buffer.of(byte));
    const page = await readTraces(file, { offset });
    expect(page.damaged).toEqual([]);
    seen.push(...page.traces);
    offset = page.offset;
  }
  expect(seen).toEqual([trace, trace]);
  expect(offset).toBe(2 * size);
}, 60_000);

test.each([1, 40])("a line that a crash cut after %i bytes costs no other trace", async (kept) => {
  writeFileSync(file, line + line.slice(0, kept));
  expect(await readTraces(file)).toMatchObject({ traces: [trace], offset: size, damaged: [] });
  await jsonlSink(file).write(trace);
  expect(await readTraces(file, { offset: size })).toMatchObject({ traces: [trace], damaged: [size] });
});

test("zeros that a power cut left cost no other trace", async () => {
  writeFileSync(file, `${line}${"\0".repeat(100)}\n${line}`);
  expect(await readTraces(file)).toMatchObject({ traces: [trace, trace], damaged: [size] });
});

test("starts again on a longer file that replaced the one it followed", async () => {
  writeFileSync(file, line);
  expect(await readTraces(file, { offset: 50 })).toMatchObject({ traces: [trace], restarted: true });
});

test("reads in pages, and starts again on a file that has shrunk", async () => {
  writeFileSync(file, line.repeat(3));
  expect(await readTraces(file, { limit: 2 })).toMatchObject({ traces: [trace, trace], offset: 2 * size });
  writeFileSync(file, line);
  expect(await readTraces(file, { offset: 2 * size })).toMatchObject({
    traces: [trace],
    offset: size,
    restarted: true,
  });
});

test("reads a file that an editor saved with a byte order mark, CRLF, blank lines and no last newline", async () => {
  writeFileSync(file, `\ufeff${line.trim()}\r\n\r\n  \r\n${line.trim()}`);
  expect(await readTraces(file)).toMatchObject({ traces: [trace, trace], damaged: [] });
});

test("reads a file whose lines end in CR alone, also in pages", async () => {
  writeFileSync(file, `${line.trim()}\r`.repeat(3));
  const first = await readTraces(file, { limit: 1 });
  expect(await readTraces(file, { offset: first.offset })).toMatchObject({ traces: [trace, trace], restarted: false });
});

test.each([
  ["a newer format", '{"format":2}\n', "unsupported_trace_format"],
  ["other JSON", '{"level":"info"}\n', "invalid_trace_file"],
  ["text", "hello", "invalid_trace_file"],
  ["indented JSON", JSON.stringify(trace, null, 2), "invalid_trace_file"],
  ["UTF-16", Buffer.from(`\ufeff${line}`, "utf16le"), "invalid_trace_file"],
])("refuses %s", async (_, content, code) => {
  writeFileSync(file, content);
  await expect(readTraces(file)).rejects.toMatchObject({ code, message: expect.stringContaining(file) });
});

test("names a path that cannot be read", async () => {
  await expect(readTraces(file)).rejects.toMatchObject({ code: "trace_file_missing" });
  await expect(readTraces(root)).rejects.toMatchObject({ code: "trace_file_unreadable" });
});

test("the sink writes again once its path can be written", async () => {
  writeFileSync(file, "");
  const inside = join(file, "traces.jsonl");
  const sink = jsonlSink(inside);
  await expect(sink.write(trace)).rejects.toThrow(file);
  rmSync(file);
  await sink.write(trace);
  expect(readFileSync(inside, "utf8")).toBe(line);
});
