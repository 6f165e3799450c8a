import { quote, ReactifactError } from "./errors.js";

export type Rule = readonly [test: (value: unknown) => boolean, expectation: string];

const isWhole = (value: unknown): value is number => Number.isInteger(value) || value === Number.POSITIVE_INFINITY;

export const NAME: Rule = [(value) => typeof value === "string" && value !== "", "a string that is not empty"];
export const STRING: Rule = [(value) => typeof value === "string", "a string"];
export const COUNT: Rule = [(value) => isWhole(value) && value >= 0, "a whole number from 0"];
export const POSITIVE: Rule = [(value) => isWhole(value) && value >= 1, "a whole number from 1"];
export const NUMBER: Rule = [Number.isFinite, "a finite number"];
export const DURATION: Rule = [(value) => typeof value === "number" && value >= 0, "a number from 0"];
export const BOOLEAN: Rule = [(value) => typeof value === "boolean", "true or false"];
export const FUNCTION: Rule = [(value) => typeof value === "function", "a function"];
export const LIST: Rule = [Array.isArray, "an array"];
export const OBJECT: Rule = [(value) => typeof value === "object" && value !== null, "an object"];

export function oneOf(...choices: string[]): Rule {
  return [(value) => choices.includes(value as string), choices.map(quote).join(" or ")];
}

export function withMethod(method: string): Rule {
  return [
    (value) => typeof (value as Record<string, unknown> | null)?.[method] === "function",
    `an object with a ${method} method`,
  ];
}

export function invalidDefinition(owner: string, problem: string): ReactifactError {
  return new ReactifactError("invalid_definition", `${owner}: ${problem}.`);
}

export function checkOption(owner: string, name: string, value: unknown, rule: Rule): void {
  if (!rule[0](value)) throw invalidDefinition(owner, `${name} must be ${rule[1]}; got ${quote(value)}`);
}

function notAnOption(name: string, names: readonly string[]): string {
  return `${quote(name)} is not an option; the options are ${names.join(", ")}`;
}

/** Unknown names are refused too: a misspelt limit would otherwise be no limit. */
export function checkOptions(owner: string, options: object, rules: Readonly<Record<string, Rule>>): void {
  checkOption(owner, "the options", options, OBJECT);
  const names = Object.keys(options);
  for (let at = 0; at < names.length; at++) {
    const name = names[at] as string;
    if (!Object.hasOwn(rules, name)) throw invalidDefinition(owner, notAnOption(name, Object.keys(rules)));
    const value = (options as Record<string, unknown>)[name];
    if (value !== undefined) checkOption(owner, name, value, rules[name] as Rule);
  }
}

/** For adapters and other packages: refuses a misspelt option with `invalid_argument`, where it would be ignored. */
export function checkOptionNames(owner: string, options: object, names: readonly string[]): void {
  const refuse = (problem: string): never => {
    throw new ReactifactError("invalid_argument", `${owner}: ${problem}.`);
  };
  if (!OBJECT[0](options)) refuse(`expected an object with ${names.join(", ")}; got ${quote(options)}`);
  for (const name of Object.keys(options)) if (!names.includes(name)) refuse(notAnOption(name, names));
}
