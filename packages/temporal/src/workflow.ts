import {
  ActivityFailure,
  ApplicationFailure,
  allHandlersFinished,
  CancellationScope,
  CancelledFailure,
  condition,
  continueAsNew,
  defineUpdate,
  proxyActivities,
  setHandler,
  workflowInfo,
} from "@temporalio/workflow";
import {
  type Activities,
  BUSY,
  CANCEL,
  FOLLOW,
  type Input,
  type InputRef,
  isOther,
  MAX_INPUT_BYTES,
  type Reply,
  reusedId,
  SUBMIT,
} from "./protocol.js";

/** The queue is the next run's argument, so it must fit in one payload of 2 MiB. */
const MAX_QUEUED_BYTES = 1.5 * MAX_INPUT_BYTES;
const MAX_QUEUED = 200;
/** Temporal allows ten updates in flight. The rest are kept free for new inputs and for cancelling. */
const MAX_WAITING = 6;
/** A stored reply is fetched at once, so it need not wait behind those who wait for turns. */
const MAX_WITH_FETCHES = 8;

// Temporal retries without end, which outlasts an outage of the store. The activity itself bounds the attempts that
// reach agents, since it alone can record the ending in the session.
const retry = { initialInterval: "500ms", maximumInterval: "15s" } as const;

/** A session's inputs that have no reply yet, in order. What came before them is known only to the store. */
class Inbox {
  #waiting = 0;
  /** Set when this run has handed its queue over, or is about to. */
  #isClosing = false;
  #turn: CancellationScope | undefined = undefined;
  readonly #replies = new WeakMap<Input, Reply>();

  constructor(
    private readonly session: string,
    private readonly queue: Input[],
  ) {}

  async serve(): Promise<void> {
    for (;;) {
      await condition(() => this.queue.length > 0 || allHandlersFinished());
      const input = this.queue[0];
      if (!input) {
        if (allHandlersFinished()) return;
        continue;
      }
      this.#replies.set(input, await this.#take(input));
      this.queue.shift();
      if (this.queue.length > 0 && workflowInfo().continueAsNewSuggested) {
        this.#isClosing = true;
        await condition(allHandlersFinished);
        await continueAsNew<typeof reactifactSessionV1>(this.session, this.queue);
      }
    }
  }

  checkRoom(input: Input): void {
    const bytes = this.queue.reduce((sum, queued) => sum + queued.bytes, input.bytes);
    const isFull = this.queue.length >= MAX_QUEUED || bytes > MAX_QUEUED_BYTES;
    if (this.#isClosing || (isFull && !this.#find(input.id))) throw busy();
  }

  /** Resolves to null if the sender has to `follow` the input instead. */
  async submit(input: Input): Promise<Reply | null> {
    const earlier = this.#find(input.id);
    if (isOther(earlier, input)) return reusedId(input.id);
    if (!earlier) this.queue.push(input);
    return this.#waiting < MAX_WAITING ? await this.follow(input) : null;
  }

  checkSeat({ id }: InputRef): void {
    if (this.#isClosing || this.#waiting >= (this.#find(id) ? MAX_WAITING : MAX_WITH_FETCHES)) throw busy();
  }

  /** Resolves to null if the input moves on to the next run. */
  async follow(wanted: InputRef): Promise<Reply | null> {
    const input = this.#find(wanted.id);
    if (isOther(input, wanted)) return reusedId(wanted.id);
    this.#waiting++;
    try {
      if (input) {
        await condition(() => this.#replies.has(input) || this.#isClosing);
        return this.#replies.get(input) ?? null;
      }
      const { reactifactReply } = proxyActivities<Activities>({ startToCloseTimeout: "30s", retry });
      return await reactifactReply(this.session, wanted);
    } finally {
      this.#waiting--;
    }
  }

  cancel(inputId: string | null): boolean {
    const inputs = this.queue.filter(({ id }) => inputId === null || id === inputId);
    for (const input of inputs) input.isCancelled = true;
    if (this.queue[0]?.isCancelled) this.#turn?.cancel();
    return inputs.length > 0;
  }

  #find(inputId: string): Input | undefined {
    return this.queue.find(({ id }) => id === inputId);
  }

  async #take(input: Input): Promise<Reply> {
    const { reactifactTurn } = proxyActivities<Activities>({
      startToCloseTimeout: "7 days",
      heartbeatTimeout: input.heartbeatTimeoutMs,
      cancellationType: "WAIT_CANCELLATION_COMPLETED",
      retry,
    });
    if (!input.isCancelled) {
      this.#turn = new CancellationScope();
      try {
        return await this.#turn.run(() => reactifactTurn(this.session, input));
      } catch (error) {
        if (!input.isCancelled || !(error instanceof ActivityFailure || error instanceof CancelledFailure)) throw error;
      } finally {
        this.#turn = undefined;
      }
    }
    // No worker has recorded the cancellation, so one still has to apply the writes and end the turn.
    return await reactifactTurn(this.session, input);
  }
}

function busy(): ApplicationFailure {
  return ApplicationFailure.create({ type: BUSY, message: "The session is busy." });
}

/** Takes a session's inputs one at a time, and ends when none is left. The next input starts it again. */
export async function reactifactSessionV1(session: string, queue: Input[] = []): Promise<void> {
  const inbox = new Inbox(session, queue);
  const shielded = <T>(task: () => Promise<T>): Promise<T> => CancellationScope.nonCancellable(task);
  // An operator who cancels the workflow stops its turns, and loses none of the writes that it accepted.
  CancellationScope.current().cancelRequested.catch(() => inbox.cancel(null));
  setHandler(defineUpdate<Reply | null, [Input]>(SUBMIT), (input) => shielded(() => inbox.submit(input)), {
    validator: (input) => inbox.checkRoom(input),
  });
  setHandler(defineUpdate<Reply | null, [InputRef]>(FOLLOW), (input) => shielded(() => inbox.follow(input)), {
    validator: (input) => inbox.checkSeat(input),
  });
  setHandler(defineUpdate<boolean, [string | null]>(CANCEL), (inputId) => inbox.cancel(inputId));
  await shielded(() => inbox.serve());
}
