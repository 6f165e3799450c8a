import { expect, test, vi } from "vitest";
import { llmError, ReactifactError, withFallback } from "../../src/index.js";

const hello = { messages: [{ role: "user", content: "Hello" }] };
const fault = (code) => llmError(code, { model: "first", reason: code });
const failing = (error) => ({ complete: () => Promise.reject(error) });
const spare = () => ({ model: "spare", complete: vi.fn().mockResolvedValue({ text: "ok" }) });

test.each([
  "auth",
  "quota",
  "not_found",
  "context_length",
  "unsupported",
  "bad_response",
  "rate_limited",
  "unavailable",
  "timeout",
  "incomplete",
])("moves on after llm_%s, also out of a nested chain", async (name) => {
  const first = failing(fault(`llm_${name}`));
  for (const head of [first, withFallback([first])])
    expect(await withFallback([head, spare()]).complete(hello)).toEqual({ text: "ok", model: "spare" });
});

test.each([
  fault("llm_bad_request"),
  fault("llm_refusal"),
  new ReactifactError("replay_miss", "replay_miss"),
  new ReactifactError("invalid_argument", "invalid_argument"),
  new TypeError("a bug"),
])("stops at %s", async (error) => {
  const next = spare();
  await expect(withFallback([failing(error), next]).complete(hello)).rejects.toBe(error);
  expect(next.complete).not.toHaveBeenCalled();
});

test.each([
  ["text has been streamed", ({ onText }) => onText("half"), { code: "llm_incomplete" }],
  ["the caller has aborted", (_, controller) => controller.abort(), { name: "AbortError" }],
])("stops once %s", async (_, act, expected) => {
  const controller = new AbortController();
  const next = spare();
  async function complete(_, options) {
    act(options, controller);
    throw fault("llm_incomplete");
  }
  const call = withFallback([{ complete }, next]).complete(hello, { signal: controller.signal, onText() {} });
  await expect(call).rejects.toMatchObject(expected);
  expect(next.complete).not.toHaveBeenCalled();
});

test("when every model fails, the error holds each failure", async () => {
  const errors = [fault("llm_timeout"), fault("llm_auth")];
  const onFallback = vi.fn();
  await expect(withFallback(errors.map(failing), { onFallback }).complete(hello)).rejects.toMatchObject({
    code: "llm_all_failed",
    retryable: true,
    details: { errors },
  });
  expect(onFallback).toHaveBeenCalledTimes(1);
});

test("an empty chain, or one with a gap, is refused", () => {
  for (const chain of [[], [spare(), undefined]]) expect(() => withFallback(chain)).toThrow(/one or more models/);
});
