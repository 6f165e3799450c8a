import { ARTIFACT_TYPE, type ArtifactType } from "../artifact/define.js";
import { isAnswered, isSameType, PendingQuestion } from "../artifact/question.js";
import { upgrade } from "../artifact/validate.js";
import { quote, ReactifactError } from "../errors.js";
import { appended, NONE } from "../lists.js";
import { checkOption } from "../options.js";
import { type Change, combine } from "./change-mark.js";
import { byCreation, type Revision, type Slot } from "./slot.js";
import { Table } from "./table.js";

/** Every artifact, by id and by type. */
export class ArtifactIndex {
  readonly tables = new Map<string, Table>();
  openQuestions: Set<Slot> | undefined = undefined;
  liveCount = 0;
  nextOrdinal = 0;
  /** Migrations replace artifacts without a commit, so caches watch this count too. */
  migrations = 0;
  private hasDeletions = false;
  private readonly byId = new Map<string, Slot>();

  /** The newest slot with this id, even if it is deleted. */
  newest(id: string): Slot | undefined {
    return this.byId.get(id);
  }

  live(id: string): Slot | undefined {
    const slot = this.byId.get(id);
    return slot?.deletedIn === 0 ? slot : undefined;
  }

  /** The newest slot with this id that had been created by a version, even if it was deleted by then. */
  createdBy(id: string, version: number): Slot | undefined {
    let slot = this.byId.get(id);
    while (slot && slot.createdIn > version) slot = slot.earlier;
    return slot;
  }

  /** The slot that had this id at a version. */
  slotAt(id: string, version: number): Slot | undefined {
    const slot = this.createdBy(id, version);
    return slot?.existsAt(version) ? slot : undefined;
  }

  slotsAt(version: number): Slot[] {
    return [...this.tables.values()].flatMap((table) => table.slotsAt(version)).sort(byCreation);
  }

  tableOf(typeName: string): Table {
    let table = this.tables.get(typeName);
    if (!table) {
      table = new Table();
      this.tables.set(typeName, table);
    }
    return table;
  }

  add(slot: Slot): void {
    if (this.hasDeletions) slot.earlier = this.byId.get(slot.id);
    this.byId.set(slot.id, slot);
    const table = this.tableOf(slot.type);
    if (slot.deletedIn !== 0) {
      this.hasDeletions = true;
      table.ghosts = appended(table.ghosts ?? NONE, slot);
      return;
    }
    table.add(slot);
    this.liveCount++;
    this.noteChange(slot, table);
  }

  remove(slot: Slot, version: number): void {
    slot.deletedIn = version;
    this.hasDeletions = true;
    this.tableOf(slot.type).remove(slot);
    this.liveCount--;
    this.noteChange(slot);
  }

  /** What has changed since a version, in one type or in any. */
  changedSince(version: number, typeName: string | undefined): Change {
    if (typeName !== undefined) return this.tables.get(typeName)?.mark.since(version);
    let change: Change;
    for (const { mark } of this.tables.values()) change = combine(change, mark.since(version));
    return change;
  }

  noteChange(slot: Slot, table: Table = this.tableOf(slot.type)): void {
    table.noteChange(slot, slot.changedIn);
    if (slot.type !== PendingQuestion.name) return;
    this.openQuestions ??= new Set();
    if (slot.deletedIn === 0 && !isAnswered(slot.type, slot.head.data)) this.openQuestions.add(slot);
    else this.openQuestions.delete(slot);
  }

  /** Makes a type known, and brings any stored data of that name up to its schema. */
  register(type: ArtifactType): Table {
    const known = this.tables.get(type?.name);
    if (known && known.definition === type) return known;
    checkOption("Context", "the type", type, ARTIFACT_TYPE);
    const table = known ?? this.tableOf(type.name);
    const definition = type.name === PendingQuestion.name ? PendingQuestion : table.definition;
    if (definition && !isSameType(definition, type)) throw duplicateType(type.name);
    if (!table.definition && (table.slots.length > 0 || table.ghosts))
      this.migrate(type, table.slots.concat(table.ghosts ?? []));
    table.ghosts = undefined;
    table.definition = type;
    return table;
  }

  definitionOf(typeName: string): ArtifactType | undefined {
    return typeName === PendingQuestion.name ? PendingQuestion : this.tables.get(typeName)?.definition;
  }

  /** All or nothing for live data. History that cannot be migrated stays as it was written. */
  migrate(type: ArtifactType, slots: readonly Slot[]): void {
    const upgraded: [Revision, unknown][] = [];
    const visit = (revision: Revision): void => {
      if (!revision.isCurrent && revision.schemaVersion >= type.version) return;
      try {
        const data = upgrade(type, revision.slot.id, revision.data, revision.schemaVersion);
        if (data !== revision.data || revision.schemaVersion !== type.version) upgraded.push([revision, data]);
      } catch (error) {
        if (revision.isCurrent) throw error;
      }
    };
    for (const slot of slots) {
      slot.past?.forEach(visit);
      visit(slot.head);
    }
    if (upgraded.length === 0) return;
    for (const [revision, data] of upgraded) revision.migrateTo(data, type.version);
    this.migrations++;
    this.tableOf(type.name).forgetList();
  }

  /** Forgets what only versions before `floor` could see, among the given artifacts. */
  compact(floor: number, ids: Iterable<string>): void {
    const isGone = (slot: Slot): boolean => slot.deletedIn !== 0 && slot.deletedIn <= floor;
    for (const id of ids) {
      let slot = this.byId.get(id);
      if (slot && isGone(slot)) this.byId.delete(id);
      for (; slot; slot = slot.earlier) {
        slot.compact(floor);
        if (slot.earlier && isGone(slot.earlier)) slot.earlier = undefined;
      }
    }
    for (const table of this.tables.values()) table.compact(floor);
  }
}

export function duplicateType(name: string): ReactifactError {
  return new ReactifactError(
    "duplicate_type",
    `Two different types are named ${quote(name)}. Define the type once and import it, or rename one.`,
  );
}
