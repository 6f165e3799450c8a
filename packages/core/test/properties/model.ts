import { type Item, lookups, ModelState } from "./model-state.js";
import type { Spec } from "./program.js";

interface Work {
  spec: Spec;
  event: { kind: string; item: Item };
  /** Work of one group collapses into one run. */
  group?: string;
}

function collapseInto(list: Work[], work: Work) {
  const twin = work.group && list.find(({ group }) => group === work.group);
  if (twin) twin.event = work.event;
  else list.push(work);
}

const byPriority = (work: Work[]) => work.sort((a, b) => a.spec.priority - b.spec.priority);

/** The execution contract, followed to the letter: one run at a time, with no delay and no failure. */
export class Model {
  readonly state = new ModelState();
  /** What the state was at each version. */
  readonly past = [this.#show()];
  runs = 0;
  #idle: Work[] = [];
  #nextId = 0;

  /** Stands in for a context's outside writes. */
  outside() {
    const { state } = this;
    const effects = this.#effects((intent) => {
      state.beginGeneration();
      this.#commit("external", state.version, [], [intent]);
    });
    return { ...effects, createOnce: undefined, version: state.version, list: () => state.items };
  }

  turn(program: Spec[]) {
    for (let work = this.#match(program); work.length > 0; work = this.#match(program)) {
      const basis = this.state.version;
      this.state.beginGeneration();
      this.runs += work.length;
      const patches = work.map((each) => this.#run(each));
      for (const { name, reads, intents } of patches) this.#commit(name, basis, reads, intents);
    }
  }

  #commit(author: string, basis: number, reads: string[], intents: object[]) {
    this.state.commit(author, basis, reads, intents);
    this.past[this.state.version] = this.#show();
  }

  #show() {
    const { version, items, links } = this.state;
    const artifacts = items.map(({ id, type, version, data }) => ({ id, type, version, data }));
    return {
      version,
      artifacts,
      links: [...links],
      stale: items.filter(({ stale }) => stale).map(({ id }) => id),
      questions: [],
    };
  }

  #match(program: Spec[]): Work[] {
    const { state } = this;
    // Only an agent can compute keys, so a key's new member is noticed when its event is matched.
    const gained = ({ source }: Item) =>
      state.items.some(
        (member) => member.changedIn > source.basis && source.reads.includes(lookups.key(member.type, member.data.key)),
      );
    state.markStale(state.items.filter(gained));
    this.past[state.version] = this.#show();

    const plain: Work[] = [];
    const debounced: Work[] = [];
    for (const event of state.events.splice(0)) {
      const { kind, item } = event;
      if (kind === "stale" && (!item.stale || item.gone)) continue;
      for (const spec of program) {
        const isJoined =
          !item.gone &&
          kind !== "stale" &&
          spec.joins.some(({ name }) => name === item.type) &&
          spec.joins.every((type) => this.#underKey(type.name, item).length > 0);
        const matches = spec.entries.filter(
          ({ type, on, when }) =>
            type.name === item.type &&
            on.includes(kind) &&
            (!when || ((!item.gone || kind === "deleted") && when(item))),
        );
        if (isJoined) collapseInto(plain, { spec, event, group: `${spec.name}:${item.data.key}` });
        else if (matches.some(({ debounce }) => !debounce)) plain.push({ spec, event });
        else if (matches.length > 0) collapseInto(debounced, { spec, event, group: spec.name });
      }
    }
    const woken = byPriority([...plain, ...debounced]);
    for (const work of woken) if (work.spec.whenIdle) collapseInto(this.#idle, work);
    const ready = woken.filter(({ spec }) => !spec.whenIdle);
    return ready.length > 0 ? ready : byPriority(this.#idle.splice(0));
  }

  #underKey(type: string, { data }: Item) {
    return this.state.items.filter((item) => item.type === type && item.data.key === data.key);
  }

  #run({ spec, event: { kind, item: trigger } }: Work) {
    const { state } = this;
    const reads = new Set([lookups.artifact(trigger.id)]);
    const intents: object[] = [];
    const list = ({ name }) => reads.add(lookups.list(name)) && state.items.filter(({ type }) => type === name);
    const follow = (near: "from" | "to", far: "from" | "to") => (id: string, relation?: string) => {
      reads.add(lookups.links(id, near, relation));
      const links = state.links.filter((link) => link[near] === id && (!relation || link.relation === relation));
      return [...new Set(links.map((link) => state.find(link[far])))];
    };
    const all = (type) => {
      if (spec.joins.length === 0)
        return list(type).filter((item) =>
          spec.entries.some((entry) => entry.type === type && (entry.when?.(item) ?? true)),
        );
      const members = this.#underKey(type.name, trigger);
      for (const read of [lookups.key(type.name, trigger.data.key), ...members.map(({ id }) => lookups.artifact(id))])
        reads.add(read);
      return members;
    };
    const get = (id: string) => reads.add(lookups.artifact(id)) && state.find(id);
    const context = {
      version: state.version,
      get,
      list,
      related: follow("from", "to"),
      incoming: follow("to", "from"),
    };
    spec.run({
      event: { kind },
      trigger,
      context,
      inputs: { all },
      effects: this.#effects((intent) => intents.push(intent)),
    });
    return { name: spec.name, reads: [...reads], intents };
  }

  #effects(add: (intent: object) => unknown) {
    const create =
      (kind: string) =>
      (type, data, { id } = { id: `generated${this.#nextId++}` }) => {
        add({ kind, id, type: type.name, data });
        return { id };
      };
    const link = (kind: string) => (from: string, relation: string, to: string) => add({ kind, from, relation, to });
    return {
      create: create("create"),
      createOnce: create("createOnce"),
      update: (id: string, fields) => add({ kind: "update", id, fields }),
      delete: (id: string) => add({ kind: "delete", id }),
      link: link("link"),
      unlink: link("unlink"),
    };
  }
}
