import { extname } from "node:path";
import { messageOf } from "@reactifact/core";
import { CsvError, parse } from "csv-parse/sync";
import type { z } from "zod";
import { invalidInput, readText } from "./files.js";

/** A record, and its place as `file:line`. */
export type Row<Fields> = Fields & { readonly place: string };

type RawRow = { line: number; fields: object } | { line: number; problem: string };

const DELIMITERS = [",", ";", "\t", "|"];
const HEADER_WITHIN_LINES = 50;
const LINE_END = /\r\n|\r|\n/;

const fieldName = (name: string): string => name.trim().toLowerCase();

/** Reads JSON Lines or CSV into records that fit `schema`. Field names match in any letter case. */
export function readRows<Schema extends z.ZodObject>(path: string, schema: Schema): Row<z.output<Schema>>[] {
  const text = readText(path);
  const required = Object.keys(schema.shape).filter((name) => !schema.shape[name].safeParse(undefined).success);
  const isTable = [".csv", ".tsv"].includes(extname(path).toLowerCase());
  const rows: Row<z.output<Schema>>[] = [];
  const problems: string[] = [];
  for (const raw of isTable ? tableRows(path, text, required) : jsonRows(text)) {
    const place = `${path}:${raw.line}`;
    if ("problem" in raw) {
      problems.push(`${place}: ${raw.problem}`);
      continue;
    }
    const fields = Object.entries(raw.fields).map(([name, value]) => [fieldName(name), value]);
    const { data, error } = schema.safeParse(Object.fromEntries(fields));
    if (data) rows.push({ ...data, place });
    else
      problems.push(
        `${place}: ${error?.issues.map(({ path, message }) => `"${path.join(".")}" ${message}`).join("; ")}.`,
      );
  }
  if (problems.length > 0) throw invalidInput(problems);
  return rows;
}

function* jsonRows(text: string): Iterable<RawRow> {
  if (/^\s*\[\s*\{/.test(text)) {
    yield { line: 1, problem: "this is one JSON array. Save it as JSON Lines, with one object a line." };
    return;
  }
  for (const [index, source] of text.split(LINE_END).entries()) {
    if (source.trim() === "") continue;
    const line = index + 1;
    try {
      const fields: unknown = JSON.parse(source.trim());
      if (typeof fields === "object" && fields !== null && !Array.isArray(fields)) yield { line, fields };
      else yield { line, problem: "expected one JSON object a line." };
    } catch (error) {
      yield { line, problem: `expected one JSON object a line (${messageOf(error)}).` };
    }
  }
}

function* tableRows(path: string, text: string, required: string[]): Iterable<RawRow> {
  const lines = text.split(LINE_END);
  const { headerLine, delimiter, names } = findHeader(path, lines, required);
  let nextLine = headerLine + 1;
  const rows: RawRow[] = [];
  const addRow = (cells: string[]): null => {
    const line = nextLine;
    nextLine += cells.join(" ").split(LINE_END).length;
    const isHeaderAgain = names.every((name, column) => fieldName(cells[column] ?? "") === name);
    if (isHeaderAgain || cells.every((cell) => cell.trim() === "")) return null;
    if (cells.slice(names.length).some((cell) => cell.trim() !== "")) {
      rows.push({ line, problem: "more cells than the header has columns. Put text in double quotes." });
    } else rows.push({ line, fields: Object.fromEntries(names.map((name, column) => [name, cells[column]])) });
    return null;
  };
  try {
    const body = text.replace(new RegExp(`^(?:[^\\r\\n]*(?:${LINE_END.source}|$)){${headerLine}}`), "");
    const options = { delimiter, record_delimiter: ["\r\n", "\r", "\n"], relax_column_count: true, relax_quotes: true };
    parse(body, { ...options, ltrim: true, on_record: addRow });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    rows.push({ line: nextLine, problem: 'a quoted cell is not closed. Write a " inside a cell as "".' });
  }
  yield* rows;
}

/** The header is the first line that names the required columns, which also settles the delimiter. */
function findHeader(
  path: string,
  lines: string[],
  required: string[],
): { headerLine: number; delimiter: string; names: string[] } {
  for (const [index, line] of lines.slice(0, HEADER_WITHIN_LINES).entries()) {
    for (const delimiter of DELIMITERS) {
      const [cells = []] = parse(line, { delimiter, relax_quotes: true, ltrim: true, skip_records_with_error: true });
      const names = cells.map(fieldName);
      if (!required.every((name) => names.includes(name))) continue;
      const twice = required.find((name) => names.indexOf(name) !== names.lastIndexOf(name));
      if (twice) throw invalidInput(`${path}:${index + 1}: two columns are named "${twice}". Rename one.`);
      return { headerLine: index + 1, delimiter, names: names.slice(0, names.findLastIndex(Boolean) + 1) };
    }
  }
  throw invalidInput(`${path}:1: found no header row that names ${required.map((name) => `"${name}"`).join(" and ")}.`);
}
