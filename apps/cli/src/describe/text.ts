// Shared with the page, so it imports nothing.

// Control codes, line separators, lone surrogates, and the marks that reorder what follows them.
const INVISIBLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;
const SHORT_ESCAPES: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

function escapeOf(character: string): string {
  return SHORT_ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Text on one line, with all that a terminal would act on written as a JSON escape. */
export function visible(text: string): string {
  return text.replace(INVISIBLE, escapeOf);
}

/** Like `visible`, but line breaks stay. */
export function visibleLines(text: string): string {
  return text.replace(INVISIBLE, (character) => (character === "\n" ? character : escapeOf(character)));
}

export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/\p{Cs}$/u, "")}…`;
}

export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function plural(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** In local time, as 2031-04-09 14:05:00. */
export function dateTime(time: number): string {
  const local = new Date(time - new Date(time).getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 19).replace("T", " ");
}
