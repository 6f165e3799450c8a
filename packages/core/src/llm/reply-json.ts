const REASONING_OPEN = /^\s*<(think|thinking|reasoning)>/i;
const REASONING_CLOSE = /<\/(?:think|thinking|reasoning)>/i;
const FENCE = /^[ \t]*```[\w-]*[ \t]*\r?$/m;

/** A parsed value, boxed because `null` is JSON too. */
export interface FoundJson {
  readonly value: unknown;
}

/** Finds the JSON in a model's reply: bare, after or inside a think block, in a code fence, or amid prose. */
export function findJson(reply: string): FoundJson | undefined {
  return parse(reply) ?? findInAnswer(answerOf(reply));
}

/** Reasoning often holds drafts, so it is read only when the model wrote nothing after it. */
function answerOf(reply: string): string {
  const close = REASONING_CLOSE.exec(reply);
  if (!close) return REASONING_OPEN.test(reply) ? "" : reply;
  // Some chat templates put the opening tag in the prompt, so the closing tag alone counts.
  const after = reply.slice(close.index + close[0].length);
  return after.trim() ? after : reply.slice(0, close.index).replace(REASONING_OPEN, "");
}

function findInAnswer(answer: string): FoundJson | undefined {
  const whole = parse(answer);
  if (whole) return whole;
  const fenced = answer.split(FENCE).flatMap((part, index) => (index % 2 === 1 && parse(part)) || []);
  // With two candidates, taking either would be a guess.
  if (fenced.length > 0) return fenced.length === 1 ? fenced[0] : undefined;
  const start = answer.search(/[{[]/);
  return start < 0 ? undefined : parse(answer.slice(start, answer.lastIndexOf(answer[start] === "{" ? "}" : "]") + 1));
}

function parse(text: string): FoundJson | undefined {
  try {
    return { value: JSON.parse(text.trim()) };
  } catch {
    return undefined;
  }
}
