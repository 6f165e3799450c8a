import { randomUUID } from "node:crypto";
import { isReactifactError, type Session, type Store } from "@reactifact/core";
import { openExisting } from "../sessions.js";
import { SessionIndex } from "./session-index.js";

const SESSIONS_IN_MEMORY = 4;
const VERIFY_EVERY_MS = 3000;

export interface Followed {
  readonly session: Session;
  readonly index: SessionIndex;
  /** Tells one loading from the next, as when a session is deleted and begun again. */
  readonly loading: string;
  verifiedAt: number;
}

/** Keeps the sessions last looked at in memory, and in step with whoever writes them. It never writes to them. */
export class Follower {
  readonly #followed = new Map<string, Promise<Followed>>();

  constructor(private readonly store: Store) {}

  /** The session as it was last seen. */
  get(id: string): Promise<Followed> {
    return this.#keep(id, this.#followed.get(id) ?? this.#load(id));
  }

  /** The session as it is in the store now. */
  refresh(id: string): Promise<Followed> {
    return this.#keep(id, this.#followed.get(id)?.then((known) => this.#catchUp(known)) ?? this.#load(id));
  }

  #keep(id: string, followed: Promise<Followed>): Promise<Followed> {
    const all = this.#followed;
    all.delete(id);
    all.set(id, followed);
    if (all.size > SESSIONS_IN_MEMORY) all.delete(all.keys().next().value as string);
    followed.catch(() => all.get(id) === followed && all.delete(id));
    return followed;
  }

  async #load(id: string): Promise<Followed> {
    const session = await openExisting(this.store, id, "full");
    return { session, index: new SessionIndex(session.context), loading: randomUUID(), verifiedAt: performance.now() };
  }

  async #catchUp(known: Followed): Promise<Followed> {
    const { session, index } = known;
    // `refresh` reads the last record again, which may be megabytes, so an idle session is mostly just peeked at.
    const isDue = performance.now() - known.verifiedAt > VERIFY_EVERY_MS;
    if (!isDue && (await this.store.read(session.id, (session.position as number) + 1)).length === 0) return known;
    try {
      await session.refresh();
    } catch (error) {
      // It was compacted, deleted or replaced.
      if (isReactifactError(error, "session_conflict")) return this.#load(session.id);
      throw error;
    }
    index.catchUp();
    known.verifiedAt = performance.now();
    return known;
  }
}
