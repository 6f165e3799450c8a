import type { Content } from "./trace.js";

export type ContentKind =
  "prompt" | "reply" | "tool_arguments" | "tool_result" | "artifact" | "key" | "status" | "error";

/** Where a piece of content comes from. */
export interface ContentOrigin {
  readonly kind: ContentKind;
  /** Undefined for a scheduler's model call, and for the error of a whole turn. */
  readonly agent: string | undefined;
  /** The artifact's type or the tool's name, where there is one. */
  readonly name?: string;
}

/**
 * Gets each string, number and key within a piece of content, as whole text, and returns what to keep in its place.
 * `path` is the keys and indexes that lead to it.
 */
export type Redact = (
  text: string,
  where: ContentOrigin & { readonly path: readonly (string | number)[] },
) => string | undefined;

type Path = readonly (string | number)[];

const CUT = "[cut]";
const REDACTED = "[redacted]";
/** Deeper data could overflow the stack, here or in a sink. */
const MAX_DEPTH = 64;

/** Copies one piece of content as JSON, redacted, and stops reading it once the size limit is spent. */
export class ContentCopier {
  #left: number;
  readonly #ancestors: object[] = [];

  constructor(
    private readonly origin: ContentOrigin,
    private readonly redact: Redact | undefined,
    maxLength: number,
  ) {
    this.#left = maxLength;
  }

  copy(value: unknown, path: Path = []): Content {
    if (value === null || value === undefined) return this.#spend(null);
    switch (typeof value) {
      case "boolean":
        return this.#spend(value);
      case "object":
        return this.#copyObject(value, path);
      case "function":
        return this.#spend("[function]");
      case "number": {
        const text = this.#copyText(String(value), path);
        return Number.isFinite(value) && text === String(value) ? Number(text) : text;
      }
      default:
        return this.#copyText(String(value), path);
    }
  }

  #spend<T extends Content>(value: T): T {
    this.#left -= String(value).length;
    return value;
  }

  /** Redacts before it cuts, since half a secret would no longer be recognised. */
  #copyText(original: string, path: Path): string {
    const text = this.redact ? (this.redact(original, { ...this.origin, path }) ?? REDACTED) : original;
    const room = Math.max(this.#left, 0);
    this.#left -= text.length;
    // The copy lets go of the long string, which a slice would keep in memory.
    return text.length <= room ? text : Buffer.from(text.slice(0, room)).toString() + CUT;
  }

  #copyObject(value: object, path: Path): Content {
    if (ArrayBuffer.isView(value)) return this.#spend(`[${value.byteLength} bytes]`);
    if (this.#ancestors.includes(value)) return this.#spend("[circular]");
    if (this.#ancestors.length === MAX_DEPTH) return this.#spend(CUT);
    this.#ancestors.push(value);
    const copy = this.#copyMembers(value, path);
    this.#ancestors.pop();
    return copy;
  }

  #copyMembers(value: object, path: Path): Content {
    if ("toJSON" in value && typeof value.toJSON === "function") return this.copy(value.toJSON(), path);
    if (Array.isArray(value) || value instanceof Set) {
      return this.#copyEach(value, CUT, (item, at) => this.copy(item, [...path, at]));
    }
    if (value instanceof Map) {
      return this.#copyEach<[unknown, unknown], Content>(value, CUT, ([key, member], at) => [
        this.copy(key, path),
        this.copy(member, [...path, typeof key === "string" ? key : at]),
      ]);
    }
    const fields = Object.entries(value).filter(([, member]) => member !== undefined);
    return Object.fromEntries(
      this.#copyEach<[string, unknown], [string, Content]>(fields, [CUT, true], ([key, member]) => [
        this.#copyText(key, path),
        this.copy(member, [...path, key]),
      ]),
    );
  }

  #copyEach<From, To>(items: Iterable<From>, cutMark: To, copy: (item: From, at: number) => To): To[] {
    const copies: To[] = [];
    for (const item of items) {
      // Each member costs one, so that a million empty ones meet the limit too.
      if (this.#left-- <= 0) return [...copies, cutMark];
      copies.push(copy(item, copies.length));
    }
    return copies;
  }
}
