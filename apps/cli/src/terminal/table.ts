import stringWidth from "string-width";
import { grouped, visible } from "../describe/text.js";
import { type Line, type Span, textOf, toned } from "./output.js";

const GAP = "  ";
// A longer cell pushes its own row out and no other. Ids are never cut, since they are there to be copied.
const WIDEST_COLUMN = 48;
const NARROWEST_LAST_COLUMN = 16;
const ROWS_ON_A_TERMINAL = 100;

function widthOf(text: string): number {
  return /^[ -~…]*$/.test(text) ? text.length : stringWidth(text);
}

function cut(text: string, width: number): string {
  if (width === Infinity || widthOf(text) <= width) return text;
  let kept = "";
  let used = 0;
  for (const character of text) {
    used += widthOf(character);
    if (used >= width) break;
    kept += character;
  }
  return `${kept}…`;
}

/** Aligned rows under optional headings. On a terminal, the last column is cut to fit. */
export function table(headings: readonly string[], rows: readonly Line[]): Line[] {
  const all = headings.length > 0 ? [headings.map((heading) => toned("dim", heading)), ...rows] : rows;
  const texts = all.map((row) => row.map((cell) => visible(textOf(cell))));
  const widths: number[] = [];
  for (const row of texts) {
    for (let at = 0; at < row.length - 1; at++) {
      widths[at] = Math.max(widths[at] ?? 0, Math.min(widthOf(row[at] as string), WIDEST_COLUMN));
    }
  }
  const taken = widths.reduce((sum, width) => sum + width + GAP.length, 0);
  const room = Math.max((process.stdout.columns || Infinity) - taken, NARROWEST_LAST_COLUMN);
  return all.map((row, rowAt) =>
    row.map((cell, at): Span => {
      const text = texts[rowAt]?.[at] as string;
      const padding = Math.max((widths[at] ?? 0) - widthOf(text), 0);
      const fitted = at === row.length - 1 ? cut(text, room) : `${text}${" ".repeat(padding)}${GAP}`;
      return typeof cell === "string" ? fitted : toned(cell.tone, fitted);
    }),
  );
}

export interface LimitOptions {
  readonly limit?: number;
  readonly json?: boolean;
}

/** How many rows to give: a terminal gets a screenful or two, and a pipe or JSON gets all. */
export function rowLimit({ limit, json }: LimitOptions): number {
  return limit ?? (process.stdout.isTTY && !json ? ROWS_ON_A_TERMINAL : Infinity);
}

export function leftOut(shown: number, total: number): Line[] {
  if (shown >= total) return [];
  return [[toned("dim", `Showing ${grouped(shown)} of ${grouped(total)}. Add --limit all for the rest.`)]];
}
