export type Fields = Record<string, unknown>;

export type Kind = "object" | "array" | "date" | "map" | "set" | "bytes";

const BUILT_IN = new Map<string, Kind>([
  ["[object Date]", "date"],
  ["[object Map]", "map"],
  ["[object Set]", "set"],
]);

/** Which of the storable kinds an object is, if any. */
export function kindOf(value: object): Kind | undefined {
  const prototype = Object.getPrototypeOf(value);
  if (prototype === Object.prototype || prototype === null) return "object";
  if (Array.isArray(value)) return "array";
  // By tag and depth, not by identity: Jest and iframes make these in another realm. A subclass lies one level deeper.
  const tag = Object.prototype.toString.call(value);
  if (tag === "[object Uint8Array]") return "bytes";
  const parent = Object.getPrototypeOf(prototype);
  if (parent === null) return "object";
  return Object.getPrototypeOf(parent) === null ? BUILT_IN.get(tag) : undefined;
}

export function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

export function isFields(value: unknown): value is Fields {
  return isObject(value) && kindOf(value) === "object";
}

/** Reads a key without falling through to `Object.prototype`, where "constructor" would be found. */
export function fieldOf(fields: Fields, key: string): unknown {
  return Object.hasOwn(fields, key) ? fields[key] : undefined;
}

/** Writes a key without letting "__proto__" change the prototype. */
export function setField(fields: Fields, key: string, value: unknown): void {
  if (key !== "__proto__") fields[key] = value;
  else Object.defineProperty(fields, key, { value, enumerable: true, writable: true, configurable: true });
}

/** A new container with `change` applied to each member; dates and bytes are copied. */
export function mapMembers(
  value: object,
  change: (member: unknown) => unknown,
  rename?: (key: string) => string,
): object {
  switch (kindOf(value)) {
    case "array":
      return Array.from(value as unknown[], (member) => change(member));
    case "date":
      return new Date((value as Date).getTime());
    case "map":
      return new Map(Array.from(value as Map<unknown, unknown>, ([key, member]) => [change(key), change(member)]));
    case "set":
      return new Set(Array.from(value as Set<unknown>, (member) => change(member)));
    case "bytes":
      return new Uint8Array(value as Uint8Array);
    default: {
      const fields: Fields = {};
      for (const key of Object.keys(value)) setField(fields, rename?.(key) ?? key, change((value as Fields)[key]));
      return fields;
    }
  }
}

/** `items[2].name`, for messages. */
export function formatPath(path: readonly PropertyKey[]): string {
  const step = (key: PropertyKey): string =>
    typeof key === "string" && /^[A-Za-z_$][\w$]*$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
  const shown = path.length > 16 ? `${path.slice(0, 16).map(step).join("")}…` : path.map(step).join("");
  return `data${shown}`;
}
