import { messageOf } from "@reactifact/core";
import { readTraces, type Trace } from "@reactifact/tracing";
import { plural } from "../describe/text.js";

/** Follows a file of traces, reading each byte once. */
export class TraceFile {
  /** Goes up whenever the traces change. */
  revision = 0;
  problem: string | undefined = undefined;
  readonly #bySession = new Map<string | undefined, Trace[]>();
  #offset = 0;
  #damaged = 0;
  #reading: Promise<void> | undefined = undefined;

  private constructor(private readonly path: string) {}

  /** Fails if the file is missing or holds something else. */
  static async open(path: string): Promise<TraceFile> {
    const file = new TraceFile(path);
    await file.#read();
    return file;
  }

  of(session: string): readonly Trace[] {
    return this.#bySession.get(session) ?? [];
  }

  /** A file that goes bad later is reported in `problem`, and the rest of the inspector keeps working. */
  refresh(): Promise<void> {
    this.#reading ??= this.#read()
      .catch((error) => {
        this.problem = messageOf(error);
      })
      .finally(() => {
        this.#reading = undefined;
      });
    return this.#reading;
  }

  async #read(): Promise<void> {
    const { traces, offset, damaged, restarted } = await readTraces(this.path, { offset: this.#offset });
    if (restarted) this.#bySession.clear();
    if (restarted || traces.length > 0) this.revision++;
    for (const trace of traces) {
      const known = this.#bySession.get(trace.sessionId);
      if (known) known.push(trace);
      else this.#bySession.set(trace.sessionId, [trace]);
    }
    this.#offset = offset;
    this.#damaged = (restarted ? 0 : this.#damaged) + damaged.length;
    this.problem = this.#damaged > 0 ? `The trace file has ${plural(this.#damaged, "unfinished line")}.` : undefined;
  }
}
