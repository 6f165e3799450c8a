import { ARTIFACT_TYPE, type ArtifactType, type DataOf, type InputOf } from "../artifact/define.js";
import { PendingQuestion, type Question } from "../artifact/question.js";
import { idIn, type PatchBuilder } from "../context/patch-builder.js";
import type { Handle, Ref, Update } from "../context/ref.js";
import { quote, ReactifactError } from "../errors.js";
import { checkOption } from "../options.js";

/** A run's writes. They are gathered, and land together when the generation commits. */
export interface Effects<Produced extends ArtifactType = ArtifactType> {
  /** With an id that exists, other data makes a new version and equal data makes none. */
  create<Type extends Produced>(
    type: Type,
    data: InputOf<Type>,
    options?: { readonly id?: string },
  ): Handle<DataOf<Type>>;
  /** Does nothing if the id exists, or if a run earlier in this generation creates it. */
  createOnce<Type extends Produced>(
    type: Type,
    data: InputOf<Type>,
    options: { readonly id: string },
  ): Handle<DataOf<Type>>;
  /** Merges top-level fields into the version that is current at commit. Use the function form to append or count. */
  update<Data = Record<string, unknown>>(ref: Ref<Data>, fields: Update<NoInfer<Data>>): void;
  delete(ref: Ref): void;
  link(from: Ref, relation: string, to: Ref): void;
  unlink(from: Ref, relation: string, to: Ref): void;
  /** Creates a `PendingQuestion`, unless its id exists. */
  ask(
    question: typeof PendingQuestion extends Produced
      ? Question & { readonly id?: string }
      : "add PendingQuestion to this agent's produces",
  ): Handle<DataOf<typeof PendingQuestion>>;
}

interface Producer {
  readonly name: string;
  readonly produces: readonly ArtifactType[];
}

class CreatedHandle implements Handle {
  readonly #effects: RunEffects;

  constructor(
    readonly id: string,
    effects: RunEffects,
  ) {
    this.#effects = effects;
  }

  link(relation: string, to: Ref): this {
    this.#effects.link(this.id, relation, to);
    return this;
  }
}

export class RunEffects implements Effects {
  readonly #agent: Producer;
  readonly #runId: string;
  readonly #patch: PatchBuilder;
  readonly #run: { readonly hasEnded: boolean };
  #generatedIds = 0;

  constructor(agent: Producer, runId: string, patch: PatchBuilder, run: { readonly hasEnded: boolean }) {
    this.#agent = agent;
    this.#runId = runId;
    this.#patch = patch;
    this.#run = run;
  }

  create(type: ArtifactType, data: unknown, options?: { readonly id?: string }): Handle {
    const patch = this.#openFor(type);
    const chosen = idIn(options);
    const id =
      chosen === undefined
        ? patch.createNew(type, data, `${this.#runId}.${++this.#generatedIds}`)
        : patch.createAs("create", type, data, chosen);
    return new CreatedHandle(id, this);
  }

  createOnce(type: ArtifactType, data: unknown, options: { readonly id: string }): Handle {
    return new CreatedHandle(this.#openFor(type).createAs("create_once", type, data, options?.id), this);
  }

  update(ref: Ref, fields: unknown): void {
    this.#open().update(ref, fields);
  }

  delete(ref: Ref): void {
    this.#open().delete(ref);
  }

  link(from: Ref, relation: string, to: Ref): void {
    this.#open().link("link", from, relation, to);
  }

  unlink(from: Ref, relation: string, to: Ref): void {
    this.#open().link("unlink", from, relation, to);
  }

  ask({ id, question, kind, options, notes }: Question & { readonly id?: string }): Handle {
    const data = { question, kind, options, notes };
    return id === undefined ? this.create(PendingQuestion, data) : this.createOnce(PendingQuestion, data, { id });
  }

  #open(): PatchBuilder {
    if (!this.#run.hasEnded) return this.#patch;
    throw new ReactifactError(
      "run_ended",
      `Agent ${quote(this.#agent.name)} used effects after its run had ended or been abandoned. Await all work inside run.`,
    );
  }

  #openFor(type: ArtifactType): PatchBuilder {
    const { name, produces } = this.#agent;
    if (produces.includes(type) || produces.some((declared) => declared.name === type?.name)) return this.#open();
    checkOption(`Agent ${quote(name)}`, "the type to create", type, ARTIFACT_TYPE);
    throw new ReactifactError(
      "undeclared_type",
      `Agent ${quote(name)} created a ${type.name}, which it does not declare. Add ${type.name} to its produces.`,
      { details: { agent: name, type: type.name } },
    );
  }
}
