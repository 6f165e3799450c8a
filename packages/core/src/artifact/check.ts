import { ReactifactError } from "../errors.js";
import { type Fields, formatPath, kindOf } from "./kinds.js";

/** What one artifact may hold. Size counts 8 bytes for each value, plus the length of strings, keys and bytes. */
export const DATA_LIMITS: { readonly depth: number; readonly size: number } = Object.freeze({
  depth: 256,
  size: 64 * 1024 * 1024,
});

const VALUE_SIZE = 8;
const STORABLE = "Artifacts hold JSON values, Date, bigint, Map, Set and Uint8Array";

/** Gathers its path while the walk unwinds, so that accepted data pays nothing for it. */
interface Refusal {
  readonly problem: string;
  readonly path: PropertyKey[];
  readonly ancestors: object[];
}

function refuse(problem: string): Refusal {
  return { problem, path: [], ancestors: [] };
}

function below(refusal: Refusal, parent: object, key: PropertyKey): Refusal {
  refusal.path.unshift(key);
  refusal.ancestors.unshift(parent);
  return refusal;
}

class Walk {
  size = 0;
  hasProtoKey = false;

  visit(value: unknown, depth: number): Refusal | undefined {
    this.size += VALUE_SIZE + (typeof value === "string" ? value.length : 0);
    if (this.size > DATA_LIMITS.size) return tooLarge();
    switch (typeof value) {
      case "string":
      case "boolean":
      case "bigint":
        return undefined;
      case "number":
        return Number.isFinite(value) ? undefined : refuse(`is ${value}, which JSON cannot hold`);
      case "object":
        return value === null ? undefined : this.visitObject(value, depth + 1);
      default:
        return refuse(`is ${value === undefined ? "undefined" : `a ${typeof value}`}. ${STORABLE}`);
    }
  }

  visitObject(value: object, depth: number): Refusal | undefined {
    if (depth > DATA_LIMITS.depth) return refuse(`is nested past the limit of ${DATA_LIMITS.depth} levels`);
    switch (kindOf(value)) {
      case "object":
        return this.visitFields(value as Fields, depth);
      case "array":
        return this.visitItems(value, value as unknown[], depth);
      case "set":
      case "map":
        return this.visitItems(value, [...(value as Iterable<unknown>)], depth);
      case "date":
        return Number.isNaN((value as Date).getTime()) ? refuse("is an invalid Date") : undefined;
      case "bytes":
        this.size += (value as Uint8Array).length;
        return this.size > DATA_LIMITS.size ? tooLarge() : undefined;
      default:
        return refuse(`is an instance of ${value.constructor?.name || "a class"}. ${STORABLE}`);
    }
  }

  visitFields(fields: Fields, depth: number): Refusal | undefined {
    const keys = Object.keys(fields);
    for (let at = 0; at < keys.length; at++) {
      const key = keys[at] as string;
      const member = fields[key];
      if (member === undefined) continue;
      if (key === "__proto__") this.hasProtoKey = true;
      this.size += key.length;
      const refusal = this.visit(member, depth);
      if (refusal) return below(refusal, fields, key);
    }
    return undefined;
  }

  visitItems(parent: object, items: readonly unknown[], depth: number): Refusal | undefined {
    for (let at = 0; at < items.length; at++) {
      const refusal = this.visit(items[at], depth);
      if (refusal) return below(refusal, parent, at);
    }
    return undefined;
  }
}

function tooLarge(): Refusal {
  return refuse(
    `takes the artifact past the size limit of ${DATA_LIMITS.size / 2 ** 20} MiB. Store a reference instead`,
  );
}

export function invalidData(typeName: string, problem: string, path: readonly PropertyKey[], cause?: unknown): Error {
  return new ReactifactError("invalid_data", `Invalid ${typeName}: ${problem}.`, {
    ...(cause === undefined ? {} : { cause }),
    details: { type: typeName, path },
  });
}

/** Refuses what no store could keep. Returns whether the value has a "__proto__" key anywhere. */
export function checkStorable(typeName: string, value: unknown): boolean {
  const walk = new Walk();
  const refusal = walk.visit(value, 0);
  if (!refusal) return walk.hasProtoKey;
  // A cycle shows up as endless nesting, in which an ancestor repeats.
  const repeat = refusal.ancestors.findIndex((ancestor, at) => refusal.ancestors.indexOf(ancestor) < at);
  const path = repeat < 0 ? refusal.path : refusal.path.slice(0, repeat);
  const problem = repeat < 0 ? refusal.problem : "refers back to an object that holds it, which is a cycle";
  throw invalidData(typeName, `${formatPath(path)} ${problem}`, path);
}
