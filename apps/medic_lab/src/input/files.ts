import { readFileSync, type Stats, statSync } from "node:fs";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { messageOf, ReactifactError } from "@reactifact/core";
import { LIMITS } from "./limits.js";

const PROBLEMS_SHOWN = 10;

/** One error for all that is wrong with the input, so that it can be mended in one go. */
export function invalidInput(problem: string | string[]): ReactifactError {
  const problems = [problem].flat();
  const more = problems.length > PROBLEMS_SHOWN ? [`… and ${problems.length - PROBLEMS_SHOWN} more.`] : [];
  const shown = [...problems.slice(0, PROBLEMS_SHOWN), ...more];
  return new ReactifactError("invalid_input", shown.join("\n"), { details: { problems: shown } });
}

export function statOf(path: string): Stats {
  try {
    return statSync(path);
  } catch (error) {
    const missing = (error as NodeJS.ErrnoException).code === "ENOENT";
    throw invalidInput(`${path}: ${missing ? "no such file or folder." : messageOf(error)}`);
  }
}

export function checkSize(path: string, bytes: number): void {
  if (bytes > LIMITS.corpusBytes) {
    throw invalidInput(`${path}: larger than the limit of ${LIMITS.corpusBytes / 2 ** 20} MiB. Split it by topic.`);
  }
}

/** Decodes strictly, because a wrongly decoded character would end up inside a quote. */
export function readText(path: string): string {
  const stats = statOf(path);
  if (stats.isDirectory()) throw invalidInput(`${path}: expected a file, found a folder.`);
  checkSize(path, stats.size);
  const bytes = readFileSync(path);
  const encoding = getBOMEncoding(bytes) ?? "utf-8";
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    // UTF-16 without a byte-order mark is also valid UTF-8, with NUL between the letters.
    if (!/\0.\0.\0/s.test(text)) return text;
  } catch {}
  throw invalidInput(`${path}: not ${encoding.toUpperCase()} text. Save it with the encoding UTF-8.`);
}
