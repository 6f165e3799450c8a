import { NONE } from "../lists.js";
import { type ArtifactEvent, type EventKind, EXTERNAL, type Provenance, type Read } from "./commit.js";

/** A run's provenance in one object, since history keeps one for every commit. `event` and `reads` are built on demand. */
export class RunProvenance implements Provenance {
  constructor(
    readonly version: number,
    readonly basis: number,
    readonly time: number,
    readonly author: string,
    readonly runId: string,
    private readonly kind: EventKind,
    private readonly triggerId: string,
    private readonly triggerType: string,
    private readonly triggerVersion: number,
    /** The reads after the trigger. */
    private readonly lookups: readonly Read[] = NONE,
  ) {}

  get event(): ArtifactEvent {
    return { kind: this.kind, artifactId: this.triggerId, artifactType: this.triggerType };
  }

  get reads(): readonly Read[] {
    const trigger: Read = { kind: "artifact", id: this.triggerId, version: this.triggerVersion };
    return this.lookups.length === 0 ? [trigger] : [trigger, ...this.lookups];
  }
}

/** A run's first read is always its trigger. */
export function triggerVersionIn(reads: readonly Read[]): number {
  return (reads[0] as Extract<Read, { kind: "artifact" }>).version;
}

/** An outside write's provenance, of which only the version and the time vary. */
export class OutsideProvenance implements Provenance {
  constructor(
    readonly version: number,
    readonly time: number,
  ) {}

  get author(): string {
    return EXTERNAL;
  }

  get basis(): number {
    return this.version - 1;
  }

  get runId(): undefined {
    return undefined;
  }

  get event(): undefined {
    return undefined;
  }

  get reads(): readonly Read[] {
    return NONE;
  }
}

export function runIdOf(agent: string, eventId: string): string {
  return `${agent}-${eventId}`;
}

export function eventIdIn(runId: string, agent: string): string {
  return runId.slice(agent.length + 1);
}
