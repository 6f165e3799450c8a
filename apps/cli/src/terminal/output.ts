import colors from "picocolors";
import { visible, visibleLines } from "../describe/text.js";

export type Tone = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";
/** Text that has not been escaped yet. */
export type Span = string | { readonly text: string; readonly tone: Tone };
export type Line = readonly Span[];

/** What a command found, in both forms. Only the one that is asked for is built. */
export interface Report {
  json(): unknown;
  lines(): readonly Line[];
}

// Left to itself, picocolors also colours a pipe on Windows and under CI.
const paint = colors.createColors(process.stdout.isTTY === true && colors.isColorSupported);

export const toned = (tone: Tone, text: string): Span => ({ text, tone });
export const textOf = (span: Span): string => (typeof span === "string" ? span : span.text);

function render(span: Span): string {
  const text = visible(textOf(span));
  return typeof span === "string" ? text : paint[span.tone](text);
}

/** The only way to standard output, so that no stored text gets there unescaped. */
export function print(report: Report, asJson: boolean): void {
  const text = asJson
    ? visibleLines(JSON.stringify(report.json(), undefined, 2))
    : report
        .lines()
        .map((line) => line.map(render).join("").trimEnd())
        .join("\n");
  process.stdout.write(`${text}\n`);
}

/** For text in which a line break is layout, because whoever formatted it has escaped the stored ones. */
export function linesOf(text: string, toneOf: (line: string) => Tone | undefined = () => undefined): Line[] {
  return text.split("\n").map((line) => {
    const tone = toneOf(line);
    return [tone ? toned(tone, line) : line];
  });
}
