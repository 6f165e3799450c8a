import type { Sampling } from "../harness/sampler.js";

export interface Settings extends Sampling {
  /** That of `node`, such as "20.19.0". */
  readonly nodeVersion: string;
  /** Keeps only the rows whose name holds this text. */
  readonly only?: string;
  /** Whether POSTGRES_URL names a throwaway server. */
  readonly postgres?: boolean;
}

export interface Report {
  /** Markdown. */
  readonly text: string;
  readonly chart?: { readonly description: string; readonly svg: string };
}

export interface Section {
  readonly summary: string;
  readonly needsPeers?: boolean;
  /** Whether it loads no native module, so that another Node can run it. */
  readonly runsOnAnyNode?: boolean;
  measure(settings: Settings): Report | Promise<Report>;
}

export function chosen<T>(items: readonly T[], { only = "" }: Settings, nameOf: (item: T) => string = String): T[] {
  const kept = items.filter((item) => nameOf(item).toLowerCase().includes(only.toLowerCase()));
  if (kept.length === 0) throw new Error(`No row holds "${only}". The rows are: ${items.map(nameOf).join("; ")}.`);
  return kept;
}

export function runsOn({ minNode = 0 }: { minNode?: number }, { nodeVersion }: Settings): boolean {
  return Number.parseInt(nodeVersion, 10) >= minNode;
}

export const WARM_UP = 10;
