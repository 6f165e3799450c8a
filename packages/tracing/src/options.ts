import { quote, ReactifactError } from "@reactifact/core";

export function invalidOption(name: string, expected: string, value: unknown): ReactifactError {
  return new ReactifactError("invalid_options", `${name} must be ${expected}, and is ${quote(value)}.`);
}

export function checkCount(name: string, value: number, least: number): void {
  if ((Number.isInteger(value) || value === Infinity) && value >= least) return;
  throw invalidOption(name, `a whole number from ${least}`, value);
}
