// The workloads as Reactifact programs.
import {
  type Agent,
  type ArtifactType,
  Context,
  consume,
  defineAgent,
  defineArtifact,
  Runtime,
  type Tracer,
} from "@reactifact/core";
import { z } from "zod";
import type { Probe } from "../harness/trial.js";
import { type Form, inTurn, messageText, type Workload } from "./work.js";

export const Value = z.object({ value: z.number() });
export type ValueType = ArtifactType<string, typeof Value>;
export const valueType = (name: string): ValueType => defineArtifact(name, Value);

export const Message = defineArtifact("Message", z.object({ step: z.number(), text: z.string() }));
export const Start = defineArtifact("Start", z.object({}));

export function adder(From: ValueType, To: ValueType, limit = Infinity): Agent {
  return defineAgent({
    name: `after${From.name}`,
    consumes: [consume(From, { when: ({ data }) => data.value < limit })],
    produces: [To],
    async run({ trigger, effects }) {
      effects.create(To, { value: trigger.data.value + 1 });
    },
  });
}

export function writer(n: number): Agent {
  return defineAgent({
    name: "writer",
    consumes: [Start, consume(Message, { when: ({ data }) => data.step < n - 1 })],
    produces: [Message],
    async run({ trigger, effects }) {
      const step = Message.is(trigger) ? trigger.data.step + 1 : 0;
      effects.create(Message, { step, text: messageText(step) });
    },
  });
}

export const textsIn = (context: Context): string[] => context.list(Message).map(({ data }) => data.text);

export function programs(tracer?: Tracer): Record<Workload, Form> {
  async function play(agents: Agent[], seed: (context: Context) => unknown): Promise<Context> {
    const context = new Context();
    seed(context);
    await new Runtime({ context, agents, tracer }).run({ maxIterations: Infinity });
    return context;
  }

  return {
    loop(n: number, { time }: Probe): Promise<unknown> {
      const [Ping, Pong] = [valueType("Ping"), valueType("Pong")];
      const agents = [adder(Ping, Pong, n), adder(Pong, Ping, n)];
      return time(async () => {
        const context = await play(agents, (context) => context.create(Ping, { value: 0 }));
        return context.latest(n % 2 ? Pong : Ping)?.data.value;
      });
    },

    fanout(n: number, { time }: Probe): Promise<unknown> {
      const [Item, Doubled, Sum] = [valueType("Item"), valueType("Doubled"), valueType("Sum")];
      const splitter = defineAgent({
        name: "splitter",
        consumes: [Start],
        produces: [Item],
        async run({ effects }) {
          for (let value = 0; value < n; value++) effects.create(Item, { value });
        },
      });
      const worker = defineAgent({
        name: "worker",
        consumes: [Item],
        produces: [Doubled],
        async run({ trigger, effects }) {
          effects.create(Doubled, { value: trigger.data.value * 2 });
        },
      });
      const summer = defineAgent({
        name: "summer",
        consumes: [consume(Doubled, { debounce: true })],
        produces: [Sum],
        async run({ inputs, effects }) {
          effects.create(Sum, { value: inputs.all(Doubled).reduce((sum, { data }) => sum + data.value, 0) });
        },
      });
      return time(async () => {
        const context = await play([splitter, worker, summer], (context) => context.create(Start, {}));
        return context.latest(Sum)?.data.value;
      });
    },

    turns(n: number, { time }: Probe): Promise<unknown> {
      const [A, B, C, D] = [valueType("A"), valueType("B"), valueType("C"), valueType("D")];
      const agents = [adder(A, B), adder(B, C), adder(C, D)];
      return time(() =>
        inTurn(
          n,
          async (value) => (await play(agents, (context) => context.create(A, { value }))).latest(D)?.data.value,
        ),
      );
    },

    grow(n: number, { time }: Probe): Promise<unknown> {
      const agents = [writer(n)];
      return time(async () => textsIn(await play(agents, (context) => context.create(Start, {}))));
    },
  };
}
