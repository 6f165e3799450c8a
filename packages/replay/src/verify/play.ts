import {
  type ArtifactType,
  type Call,
  type Commit,
  type Context,
  type ContextView,
  type Effects,
  equalData,
  isReactifactError,
  type Read,
  type UpdateOperation,
} from "@reactifact/core";
import { type Fields, isFields, own } from "../diff/fields.js";
import type { SessionTypes } from "./types.js";

/** Stored data is a schema's output, which a codec has to turn back into its input. */
function inputFor({ schema }: ArtifactType, data: unknown): unknown {
  const parsed = schema.safeParse(data);
  if (parsed.success && equalData(parsed.data, data)) return data;
  try {
    return schema.encode(data);
  } catch {
    // The write itself then says what the schema makes of it.
    return data;
  }
}

/** Whether merging fields gives the data its order of keys, which prompts can show. If not, it was created anew. */
function isMerge({ before, data }: UpdateOperation): boolean {
  if (!isFields(before) || !isFields(data)) return false;
  const keys = Object.keys(data);
  return Object.keys({ ...before, ...data })
    .filter((key) => Object.hasOwn(data, key))
    .every((key, at) => key === keys[at]);
}

function changesTo(data: Fields): (current: Fields) => Fields {
  return (current) => {
    const changed = Object.keys({ ...current, ...data }).filter((key) => !equalData(own(current, key), own(data, key)));
    return Object.fromEntries(changed.map((key) => [key, own(data, key)]));
  };
}

/** Makes the writes that give a recorded commit's operations, for a run that saw `view`. */
function playWrites(effects: Effects, view: ContextView, commit: Commit, types: SessionTypes): void {
  const created = new Set<string>();
  const isSeen = (id: string): boolean => created.has(id) || view.get(id) !== undefined;
  const create = (id: string, type: ArtifactType, data: unknown, how: "create" | "createOnce" = "create"): void => {
    effects[how](type, inputFor(type, data), { id });
    created.add(id);
  };
  // A run can only name what a sibling created by having tried to create it too.
  const claim = (id: string): string => {
    const stored = isSeen(id) ? undefined : types.storedAt(id, commit.version);
    if (stored) create(id, stored.type, stored.data, "createOnce");
    return id;
  };
  for (const operation of commit.operations) {
    if (!("id" in operation)) effects[operation.kind](claim(operation.from), operation.relation, claim(operation.to));
    else if (operation.kind === "delete") effects.delete(claim(operation.id));
    else if (!("data" in operation)) {
      const { type, data } = types.storedAt(operation.id, commit.version - 1);
      if (isSeen(operation.id) && isFields(data)) effects.update(operation.id, () => ({}));
      else create(operation.id, type, data);
    } else if (operation.kind === "update" && isSeen(operation.id) && isMerge(operation)) {
      // The function form never clashes with an outside write made meanwhile, and the recorded write did not.
      effects.update(operation.id, changesTo(operation.data as Fields));
    } else create(operation.id, types.get(operation.type), operation.data);
  }
}

function playRead(call: Call, view: ContextView, read: Read, types: SessionTypes): unknown {
  const { context, inputs } = call;
  switch (read.kind) {
    case "artifact":
      return context.get(read.id);
    case "all_links":
      return context.links();
    case "links":
      return context[read.direction === "out" ? "related" : "incoming"](read.id, read.relation);
    case "key":
      return inputs.all(types.get(read.type));
    case "list":
      if (!read.ids) return context.list(read.type);
      if (read.type === undefined) return context.types();
      if (read.ids.length === 0) return context.count(read.type);
      if (read.ids.length > 1) return context.list(read.type, { last: read.ids.length });
      return view.latest(read.type)?.id === read.ids[0] ? context.latest(read.type) : inputs.one(types.get(read.type));
  }
}

/** Stands in for an agent's code. Its lookups are repeated too, since they decide what goes stale later. */
export function playRun(call: Call, view: ContextView, commit: Commit, types: SessionTypes): void {
  for (const read of commit.reads.slice(1)) {
    try {
      playRead(call, view, read, types);
    } catch (error) {
      // Today's consumes no longer offer this input. If that matters, a later run wakes differently.
      if (!isReactifactError(error, "undeclared_type") && !isReactifactError(error, "missing_input")) throw error;
    }
  }
  playWrites(call.effects, view, commit, types);
}

/** An outside write has one operation, on what exists at that moment, so it needs no more than a context's methods. */
export function playOutside(context: Context, commit: Commit, types: SessionTypes): void {
  playWrites(context as unknown as Effects, context, commit, types);
}
