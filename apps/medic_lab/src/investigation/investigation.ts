import {
  type Context,
  type LLM,
  openSession,
  quote,
  ReactifactError,
  Runtime,
  type Session,
  type Store,
  type StreamEvent,
} from "@reactifact/core";
import type { Answer } from "../language/stance.js";
import type { Library } from "../library.js";
import { medicLabAgents } from "./agents.js";
import { ARTIFACT_TYPES, Question, type QuestionData } from "./artifacts.js";
import { evidenceIn } from "./lookups.js";
import { type Report, reportIn } from "./report.js";
import { medicLabScheduler } from "./scheduler.js";

/** The hypothesis to deepen, or "stop". */
export type Choice = Answer | "stop";

export interface RunOptions {
  readonly library: Library;
  /** Without a model, word lists judge the evidence. */
  readonly llm?: LLM | undefined;
  readonly signal?: AbortSignal;
}

/** One question and all that was found about it, kept in a session. It knows nothing of consoles or servers. */
export class Investigation {
  private constructor(private readonly session: Session) {}

  /** Opens a session, which is empty if the store does not hold it. Nothing is written until `ask`. */
  static async open(store: Store, id: string): Promise<Investigation> {
    return new Investigation(await openSession(store, id, { types: ARTIFACT_TYPES }));
  }

  get id(): string {
    return this.session.id;
  }

  get context(): Context {
    return this.session.context;
  }

  get question(): QuestionData | undefined {
    return this.context.latest(Question)?.data;
  }

  /** The report of the last finished round. */
  get report(): Report | undefined {
    return reportIn(this.context);
  }

  /** Whether it waits for a person to `choose`. */
  get isWaiting(): boolean {
    return this.context.pendingQuestions().length > 0;
  }

  /** Sets the question, which `run` saves. Asking the same one again changes nothing. */
  ask(question: QuestionData): void {
    if (!this.question) this.context.create(Question, question, { id: "question" });
    else if (this.question.text !== question.text) {
      const message = `Session ${quote(this.id)} is about ${quote(this.question.text)}. Use another session for a new question.`;
      throw new ReactifactError("other_question", message);
    }
  }

  choose(choice: Choice): void {
    const [open] = this.context.pendingQuestions();
    if (!open) throw new ReactifactError("already_answered", `Session ${quote(this.id)} is not waiting for a choice.`);
    this.context.answer(open, choice);
  }

  /** Does whatever work is pending, saving each step, until a person is needed. A model's failure is thrown. */
  run({ library, llm, signal }: RunOptions): AsyncIterable<StreamEvent> {
    this.#checkQuotes(library);
    const agents = medicLabAgents(library);
    return new Runtime({ session: this.session, agents, llm, scheduler: medicLabScheduler() }).stream({ signal });
  }

  /** A resumed report must not quote words that have since been edited away. */
  #checkQuotes(library: Library): void {
    for (const { document, quote: words, offset } of evidenceIn(this.context)) {
      if (library.get(document)?.text.startsWith(words, offset)) continue;
      throw new ReactifactError(
        "corpus_changed",
        `Document ${quote(document)} has changed or gone since session ${quote(this.id)} quoted it. Ask the question again in a new session.`,
      );
    }
  }
}
