import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { defineLLM, llmError } from "../../src/index.js";

const hello = { messages: [{ role: "user", content: "Hello" }] };
const model = (send, limits) => defineLLM({ provider: "p", model: "m", send, ...limits });
const busy = (headers) => llmError("llm_rate_limited", { model: "m", reason: "busy", headers: new Headers(headers) });
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("a retry waits exactly as long as Retry-After asks", async () => {
  const send = vi
    .fn()
    .mockRejectedValueOnce(busy({ "retry-after": "30" }))
    .mockResolvedValue({ text: "ok" });
  const call = model(send).complete(hello);
  await vi.advanceTimersByTimeAsync(29_999);
  expect(send).toHaveBeenCalledTimes(1);
  await vi.advanceTimersByTimeAsync(1);
  expect(await call).toEqual({ text: "ok" });
  expect(vi.getTimerCount()).toBe(0);
});

test("without Retry-After, waits double up to eight seconds", async () => {
  const times = [];
  async function send() {
    times.push(Date.now());
    throw busy();
  }
  const failed = expect(model(send, { maxRetries: 6 }).complete(hello)).rejects.toThrow(/busy/);
  await vi.runAllTimersAsync();
  await failed;
  for (const [index, most] of [500, 1000, 2000, 4000, 8000, 8000].entries()) {
    expect(times[index + 1] - times[index]).toBeGreaterThanOrEqual(most * 0.75);
    expect(times[index + 1] - times[index]).toBeLessThanOrEqual(most);
  }
});

test("an abort ends the wait, and leaves no timer to hold the process", async () => {
  const controller = new AbortController();
  const send = vi.fn().mockRejectedValue(busy({ "retry-after": "30" }));
  const call = model(send).complete(hello, { signal: controller.signal });
  await vi.advanceTimersByTimeAsync(1);
  controller.abort("enough");
  await expect(call).rejects.toBe("enough");
  expect([send.mock.calls.length, vi.getTimerCount()]).toEqual([1, 0]);
});

test("the timeout measures silence, and neither a long stream nor the queue", async () => {
  let open = 0;
  let most = 0;
  async function send(_, { heartbeat }) {
    most = Math.max(most, ++open);
    for (let piece = 0; piece < 5; piece++) await pause(90).then(heartbeat);
    open--;
    return { text: "ok" };
  }
  const llm = model(send, { timeoutMs: 100, maxRetries: 0, maxConcurrency: 2 });
  const calls = Promise.all(Array.from({ length: 6 }, () => llm.complete(hello)));
  await vi.runAllTimersAsync();
  expect([(await calls).length, most]).toEqual([6, 2]);
});

test("an attempt that ignores its timeout is left behind, and its late text with it", async () => {
  const send = vi
    .fn(() => pause(50).then(() => ({ text: "ok" })))
    .mockImplementationOnce((_, { onText }) => pause(200).then(() => onText("late")));
  const pieces = [];
  const call = model(send, { timeoutMs: 100 }).complete(hello, { onText: (delta) => pieces.push(delta) });
  await vi.runAllTimersAsync();
  expect([(await call).text, pieces]).toEqual(["ok", ["ok"]]);
});

test.each([["Hello"], [{ messages: [] }], [{ messages: [{ role: "human", content: "Hello" }] }]])(
  "the request %j is refused",
  (request) => expect(model(vi.fn()).complete(request)).rejects.toMatchObject({ code: "invalid_argument" }),
);
