/** One check of a conformance suite. Hand it to any test runner: `run` rejects if the check fails. */
export type ConformanceCase = { name: string; run(): Promise<void> };
