import { EventEmitter, on } from "node:events";
import { ReactifactError, type Store } from "@reactifact/core";
import { type Choice, Investigation, type RunOptions } from "../investigation/investigation.js";
import { problemOf } from "./problems.js";
import { type Progress, type View, viewOf } from "./view.js";

const MAX_AT_WORK = 100;

export interface LabOptions extends RunOptions {
  readonly store: Store;
  /** Kept with each session, so that the console can resume it. */
  readonly corpus?: string | undefined;
  /** Told of each failure that is not the visitor's own mistake. */
  readonly onError: (error: unknown) => void;
}

interface Job extends Progress {
  done?: Promise<void>;
}

/**
 * Runs many people's investigations. The store is the truth: one is in memory only while its agents work. That work
 * belongs to no request, so it outlives a closed tab, and whoever looks next resumes what a restart cut short.
 */
export class Lab {
  readonly #atWork = new Map<string, Job>();
  readonly #changes = new EventEmitter().setMaxListeners(0);

  constructor(private readonly options: LabOptions) {}

  /** The caller picks the id, so a repeated request finds the investigation that the first one made. */
  async ask(id: string, text: string): Promise<void> {
    await this.#advance(id, (investigation) => investigation.ask({ text, corpus: this.options.corpus }));
  }

  /** The caller names the round, so a repeated request cannot answer the next round's question. */
  async choose(id: string, round: number, choice: Choice): Promise<void> {
    await this.#advance(id, (investigation) => mustExist(investigation).choose(choice, round));
  }

  /** Yields the investigation as it stands, and again at each change. */
  async *watch(id: string, signal: AbortSignal): AsyncGenerator<View> {
    const changes = on(this.#changes, id, { signal }) as AsyncIterableIterator<[Job]>;
    try {
      yield viewOf(await this.#advance(id, mustExist));
      for await (const [job] of changes) yield viewOf(job);
    } finally {
      await changes.return?.();
    }
  }

  /** Resolves once the work in hand has ended and been saved. Abort the options' signal to hasten that. */
  async settled(): Promise<void> {
    await Promise.all([...this.#atWork.values()].map(({ done }) => done));
  }

  /** Makes a change, sets the agents to work unless they already are, and resolves once the change is stored. */
  async #advance(id: string, change: (investigation: Investigation) => void): Promise<Job> {
    const opened = this.#atWork.get(id) ?? { investigation: await Investigation.open(this.options.store, id) };
    // Another request may have got ahead while the store was read. From here to `#work` nothing waits.
    const job: Job = this.#atWork.get(id) ?? opened;
    job.investigation.checkQuotes(this.options.library);
    change(job.investigation);
    if (job.investigation.hasWork && !this.#atWork.has(id)) {
      if (this.#atWork.size >= MAX_AT_WORK) {
        throw new ReactifactError("lab_busy", `${MAX_AT_WORK} investigations are running. Try again in a moment.`);
      }
      job.done = this.#work(job);
    }
    await job.investigation.save();
    return job;
  }

  async #work(job: Job): Promise<void> {
    const { investigation } = job;
    this.#atWork.set(investigation.id, job);
    try {
      // A choice can arrive just as a turn ends.
      while (investigation.hasWork && !this.options.signal?.aborted) {
        for await (const event of investigation.run(this.options)) {
          if (event.type !== "run_start") continue;
          job.lastStarted = event;
          this.#changes.emit(investigation.id, job);
        }
      }
    } catch (error) {
      [job.problem] = problemOf(error, this.options.onError);
    }
    this.#atWork.delete(investigation.id);
    this.#changes.emit(investigation.id, job);
  }
}

function mustExist(investigation: Investigation): Investigation {
  if (investigation.question) return investigation;
  throw new ReactifactError("not_found", "There is no investigation at this address. Check the link, or ask again.");
}
