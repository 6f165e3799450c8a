import { type Fields, fieldOf, isFields } from "../artifact/kinds.js";
import { changesAnswer } from "../artifact/question.js";
import { readable, seal } from "../artifact/seal.js";
import { merge } from "../artifact/validate.js";
import { quote, ReactifactError } from "../errors.js";
import { mapped } from "../lists.js";
import type { LinkOperation, Operation } from "./commit.js";
import type { Ledger } from "./ledger.js";
import { linkKey } from "./links.js";
import type { CreateIntent, Intent, Patch, UpdateIntent } from "./patch.js";
import { copyFields } from "./patch-builder.js";
import { sameLookups } from "./reads.js";

/** Something that resolving a patch did which its run could not know. */
export type Notice =
  | { readonly kind: "skipped"; readonly operation: Intent["kind"]; readonly id: string }
  | { readonly kind: "overwritten"; readonly id: string; readonly field: string; readonly earlier: Patch };

export interface Resolution {
  readonly operations: Operation[];
  notices: Notice[] | undefined;
}

/** An artifact as the patches resolved so far leave it. */
interface Entry {
  readonly type: string;
  /** 0 once deleted. */
  readonly version: number;
  readonly data: unknown;
  /** The data as the journal has it, which differs after a migration. */
  readonly storedData: unknown;
  /** The context's version at which it was created, or a negative number of its own if this draft creates it. */
  readonly birth: number;
  /** Undefined for an entry that only mirrors the ledger. */
  readonly writer: Patch | undefined;
  readonly previous: Entry | undefined;
}

/** Resolves patches in order, each on top of the last, without touching the ledger: a generation lands whole or not at all. */
export class Draft {
  #written: Map<string, Entry | undefined> | undefined = undefined;
  /** Patches that only create under generated ids. Most generations have no others, and never need their entries. */
  #unindexed: Patch[] | undefined = undefined;
  #links: Map<string, boolean> | undefined = undefined;
  #births = 0;
  #patch: Patch = undefined as never;
  #resolution: Resolution = undefined as never;
  #flippedLinks: string[] | undefined = undefined;

  constructor(private readonly ledger: Ledger) {}

  /** If it throws, the draft is as it was. */
  resolve(patch: Patch): Resolution {
    if (this.ledger.resolving) {
      throw new ReactifactError(
        "nested_write",
        "The context cannot be written from inside an update function or a schema.",
      );
    }
    if (!this.#written && patch.intents.every(isGenerated)) {
      if (this.#unindexed) this.#unindexed.push(patch);
      else this.#unindexed = [patch];
      return { operations: mapped(patch.intents as CreateIntent[], creation), notices: undefined };
    }
    this.#written ??= this.#indexGenerated();
    this.#patch = patch;
    this.#resolution = { operations: [], notices: undefined };
    this.#flippedLinks = undefined;
    this.ledger.resolving = true;
    try {
      for (let at = 0; at < patch.intents.length; at++) this.#resolveIntent(patch.intents[at] as Intent);
      // A copy has no spare capacity, and history keeps it for good.
      return { operations: this.#resolution.operations.slice(), notices: this.#resolution.notices };
    } catch (error) {
      this.#rollBack();
      throw error;
    } finally {
      this.ledger.resolving = false;
    }
  }

  /** Whether the patch just resolved only writes equal data, on the reads that those artifacts already have. */
  isRedundant({ operations }: Resolution): boolean {
    if (!this.#written) return operations.length === 0;
    return operations.every((operation) => operation.kind === "renew" && this.#renewsNothing(operation.id));
  }

  get #entries(): Map<string, Entry | undefined> {
    return this.#written as Map<string, Entry | undefined>;
  }

  #indexGenerated(): Map<string, Entry | undefined> {
    const entries = new Map<string, Entry | undefined>();
    for (const patch of this.#unindexed ?? []) {
      for (const intent of patch.intents as CreateIntent[])
        entries.set(intent.id, this.#newEntry(intent, patch, undefined));
    }
    return entries;
  }

  #newEntry({ type, data }: CreateIntent, writer: Patch, previous: Entry | undefined): Entry {
    return { type, version: 1, data, storedData: data, birth: --this.#births, writer, previous };
  }

  #beforeThisPatch(id: string): Entry | undefined {
    let entry = this.#entries.get(id);
    while (entry?.writer === this.#patch) entry = entry.previous;
    return entry;
  }

  #renewsNothing(id: string): boolean {
    const head = this.#beforeThisPatch(id)?.writer ? undefined : this.ledger.artifacts.live(id)?.head;
    if (head?.staleIn !== 0) return false;
    const { reads } = this.#patch;
    return reads.length === 0 || sameLookups(reads, head.source.reads, id);
  }

  #resolveIntent(intent: Intent): void {
    if ("data" in intent) this.#create(intent);
    else if (intent.kind === "update") this.#update(intent);
    else if (intent.kind === "delete") this.#delete(intent.id);
    else this.#link(intent);
  }

  #create(intent: CreateIntent): void {
    const { kind, id, type, data, schemaVersion } = intent;
    const current = this.#lookUp(id);
    if (!current || current.version === 0) {
      this.#entries.set(id, this.#newEntry(intent, this.#patch, current));
      this.#resolution.operations.push(creation(intent));
    } else if (current.type !== type) {
      const problem = `Cannot create a ${type} with id ${quote(id)}: a ${current.type} has that id.`;
      throw new ReactifactError("type_mismatch", `${problem} Choose another id, or delete that artifact first.`);
    } else if (kind === "create_once") {
      // Nothing changes, but the rest of the patch may now refer to the winner.
      this.#entries.set(id, { ...current, writer: this.#patch, previous: current });
    } else {
      this.#write(id, current, seal(data, current.data), schemaVersion, true);
    }
  }

  #update({ id, change }: UpdateIntent): void {
    const current = this.#target(id, "update");
    if (!current) return;
    const type = this.ledger.artifacts.definitionOf(current.type);
    if (!type) {
      const fix = "Name the type in openSession's types, or in an agent's consumes or produces.";
      throw new ReactifactError(
        "unknown_type",
        `Cannot update ${quote(id)}: its type ${current.type} is unknown here. ${fix}`,
      );
    }
    const isBlind = typeof change !== "function";
    const fields = isBlind ? change : copyFields(type.name, change(readable(current.data)));
    this.#write(id, current, merge(type, current.data, fields), type.version, isBlind);
  }

  #write(id: string, current: Entry, data: unknown, schemaVersion: number, isBlind: boolean): void {
    const { type, birth, storedData: before } = current;
    const writer = this.#patch;
    if (data === current.data) {
      if (current.writer === writer) return;
      this.#entries.set(id, { ...current, writer, previous: current });
      this.#resolution.operations.push({ kind: "renew", id, type });
      return;
    }
    if (changesAnswer(type, current.data, data)) throw alreadyAnswered(id);
    if (isBlind && current.writer) this.#noteOverwrites(id, current, data);
    const version = current.version + 1;
    this.#entries.set(id, { type, version, data, storedData: data, birth, writer, previous: current });
    this.#resolution.operations.push({ kind: "update", id, type, version, schemaVersion, data, before });
  }

  #delete(id: string): void {
    const current = this.#target(id, "delete");
    if (!current) return;
    this.#entries.set(id, { ...current, version: 0, data: undefined, writer: this.#patch, previous: current });
    this.#resolution.operations.push({ kind: "delete", id, type: current.type });
  }

  #link(intent: LinkOperation): void {
    const from = this.#target(intent.from, intent.kind);
    const to = from && this.#target(intent.to, intent.kind);
    if (!from || !to) return;
    // With the births in the key, an id that was deleted and created again starts without links.
    const key = `${from.birth}:${to.birth}:${linkKey(intent)}`;
    this.#links ??= new Map();
    const exists = this.#links.get(key) ?? (from.birth > 0 && to.birth > 0 && this.ledger.links.has(intent));
    if (exists === (intent.kind === "link")) return;
    this.#links.set(key, !exists);
    this.#flippedLinks ??= [];
    this.#flippedLinks.push(key);
    this.#resolution.operations.push(intent);
  }

  #lookUp(id: string): Entry | undefined {
    const entry = this.#entries.get(id);
    const slot = entry ? undefined : this.ledger.artifacts.live(id);
    if (!slot) return entry;
    const { version, data, stored } = slot.head;
    const storedData = stored ? stored.data : data;
    return {
      type: slot.type,
      version,
      data,
      storedData,
      birth: slot.createdIn,
      writer: undefined,
      previous: undefined,
    };
  }

  /** The artifact that the run meant, unless it was deleted after the run's view, even if its id is back in use. */
  #target(id: string, operation: Intent["kind"]): Entry | undefined {
    const entry = this.#lookUp(id);
    const isKnownToRun =
      entry && (entry.writer === this.#patch || (entry.birth > 0 && entry.birth <= this.#patch.basis));
    if (isKnownToRun && entry.version > 0) return entry;
    this.#notice({ kind: "skipped", operation, id });
    return undefined;
  }

  #noteOverwrites(id: string, current: Entry, data: unknown): void {
    if (!isFields(data) || !isFields(current.data)) return;
    const valueIn = (entry: Entry | undefined, field: string): unknown =>
      isFields(entry?.data) ? fieldOf(entry.data, field) : undefined;
    for (const field of Object.keys({ ...current.data, ...data } satisfies Fields)) {
      if (valueIn(current, field) === fieldOf(data, field)) continue;
      let setter: Entry | undefined = current;
      while (setter?.writer && valueIn(setter, field) === valueIn(setter.previous, field)) setter = setter.previous;
      const earlier = setter?.writer;
      if (earlier && earlier !== this.#patch) this.#notice({ kind: "overwritten", id, field, earlier });
    }
  }

  #notice(notice: Notice): void {
    this.#resolution.notices ??= [];
    this.#resolution.notices.push(notice);
  }

  #rollBack(): void {
    for (const intent of this.#patch.intents) {
      if ("id" in intent) this.#entries.set(intent.id, this.#beforeThisPatch(intent.id));
    }
    for (const key of this.#flippedLinks ?? []) this.#links?.set(key, !this.#links.get(key));
  }
}

function isGenerated(intent: Intent): boolean {
  return intent.kind === "create_new";
}

function creation({ id, type, schemaVersion, data }: CreateIntent): Operation {
  return { kind: "create", id, type, version: 1, schemaVersion, data };
}

export function alreadyAnswered(id: string): ReactifactError {
  return new ReactifactError("already_answered", `Question ${quote(id)} already has its answer. Ask a new question.`, {
    details: { id },
  });
}
