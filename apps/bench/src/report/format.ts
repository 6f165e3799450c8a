import { extent } from "d3-array";
import { markdownTable } from "markdown-table";
import { medianMs } from "../harness/sampler.js";
import type { Sample } from "../harness/trial.js";

export const figure = (value: number, digits = value < 10 ? 1 : 0): string =>
  value.toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits });

export const count = (value: number): string => figure(value, 0);
export const times = (ratio: number): string => `${figure(ratio, ratio < 10 ? 2 : 1)}x`;
export const megabytes = (bytes: number): string => `${figure(bytes / 1e6, bytes < 1e7 ? 2 : bytes < 1e8 ? 1 : 0)} MB`;

/** The median, the range, and the number of samples if there are fewer than were asked for. */
export function timing(samples: readonly Sample[], asked: number): string {
  const [low = 0, high = 0] = extent(samples, ({ ms }) => ms);
  const notes = [
    samples.length > 1 && `${figure(low)}–${figure(high)}`,
    samples.length < asked && `${samples.length} ${samples.length > 1 ? "samples" : "sample"}`,
  ].filter(Boolean);
  return `${figure(medianMs(samples))}${notes.length > 0 ? ` (${notes.join("; ")})` : ""}`;
}

export const verdict = (goal: string, isMet: boolean): string => `${goal}: ${isMet ? "met" : "**missed**"}`;

/** Labels on the left, figures on the right. */
export function table(head: readonly string[], rows: readonly (readonly string[])[], labels = 1): string {
  return markdownTable([head, ...rows], { align: head.map((_, at) => (at < labels ? "l" : "r")) });
}
