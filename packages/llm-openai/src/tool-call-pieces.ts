import type { WireToolCall } from "./wire.js";

export interface GatheredCall {
  readonly index: number | undefined;
  id: string | undefined;
  name: string;
  arguments: string;
  extra_content?: unknown;
}

/** Adds a whole call, or a streamed piece of one, to `calls`. Servers omit or reuse both `index` and `id`. */
export function gatherToolCall(calls: GatheredCall[], piece: WireToolCall, streaming: boolean): void {
  const given = piece.function?.arguments ?? "";
  const next: GatheredCall = {
    index: piece.index ?? undefined,
    id: piece.id || undefined,
    name: piece.function?.name ?? "",
    // Some servers send the arguments already parsed.
    arguments: typeof given === "string" ? given : JSON.stringify(given),
    extra_content: piece.extra_content,
  };
  if (!next.id && !next.name && !next.arguments && !next.extra_content) return;
  const open = streaming ? openCall(calls, next) : undefined;
  if (!open || startsAnother(open, next)) {
    calls.push(next);
    return;
  }
  open.id ??= next.id;
  open.name ||= next.name;
  open.arguments += next.arguments;
  open.extra_content ??= next.extra_content;
}

function openCall(calls: readonly GatheredCall[], { index, id, name }: GatheredCall): GatheredCall | undefined {
  const candidates = index === undefined ? calls : calls.filter((call) => call.index === index);
  const open = candidates.findLast((call) => id !== undefined && call.id === id) ?? candidates.at(-1);
  // Bare arguments cannot begin a call, whatever their index.
  return open ?? (id || name ? undefined : calls.at(-1));
}

function startsAnother(open: GatheredCall, next: GatheredCall): boolean {
  if (!next.name || !open.name) return false;
  if (next.name !== open.name || (next.id && open.id && next.id !== open.id)) return true;
  // The name may be repeated on every piece, so only a finished object marks the end of a call.
  return next.arguments.trimStart().startsWith("{") && isJson(open.arguments);
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
