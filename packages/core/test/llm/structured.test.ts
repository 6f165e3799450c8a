import { expect, test, vi } from "vitest";
import { z } from "zod";
import { structured } from "../../src/index.js";

const Answer = z.object({ text: z.string() });
const prompt = { prompt: "?" };
const saying = (...texts) => ({ complete: vi.fn(async () => ({ text: texts.shift() })) });
const json = '{"text":"yes"}';
const draft = '{"text":"draft"}';
const fence = (text) => `\`\`\`json\n${text}\n\`\`\``;

test.each([
  fence(json),
  fence(json).replaceAll("\n", "\r\n"),
  fence(json).replaceAll("\n", " "),
  `Here it is: ${json} Anything else?`,
  `As [1] says: ${json}`,
  `Use {braces}:\n${fence(json)}`,
  `<think>${fence(draft)}</think>\n${fence(json)}`,
  `${draft}</think>${json}`,
  `<think>${json}</think>`,
  `<think>${draft}</think><think>${draft}</think>${json}`,
])("finds the JSON in %j", async (text) => {
  expect(await structured(saying(text), Answer, prompt)).toEqual({ text: "yes" });
});

test.each([(text) => text, fence, (text) => `<think>Hm.</think>${text}`])(
  "markup inside a string stays (%#)",
  async (wrap) => {
    const value = { text: `a </think> b\n${fence("1")}` };
    expect(await structured(saying(wrap(JSON.stringify(value))), Answer, prompt)).toEqual(value);
  },
);

test.each([
  `<think>${draft}`,
  `${fence(draft)}\n${fence(json)}`,
  `${draft} or ${json}`,
  `[${draft}, {"text":`,
  "",
  '{"text":1}',
])("%j is repaired, not guessed at", async (text) => {
  const llm = saying(text, json);
  expect(await structured(llm, Answer, prompt)).toEqual({ text: "yes" });
  expect(llm.complete).toHaveBeenCalledTimes(2);
});

test("the repair names the fault, and is the last attempt", async () => {
  const llm = saying('{"text":1}', '{"text":2}', json);
  await expect(structured(llm, Answer, prompt)).rejects.toMatchObject({
    code: "llm_invalid_output",
    details: { text: '{"text":2}' },
  });
  expect(llm.complete.mock.calls[1][0].messages.at(-1).content).toMatch(/at "text".*expected string/);
});

test("a missing model, schema or prompt is named", async () => {
  await expect(structured(undefined, Answer, prompt)).rejects.toMatchObject({ code: "llm_missing" });
  await expect(structured(saying(), { type: "object" }, prompt)).rejects.toThrow(/zod 4 schema/);
  await expect(structured(saying(), Answer, "?")).rejects.toThrow(/prompt/);
});
