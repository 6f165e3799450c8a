import { type Agent, consume, correlate, defineAgent } from "@reactifact/core";
import { AssistantMessage, Inbox, StepDue, ToolResult, UserMessage } from "./artifacts.js";
import { withdrawQuestions } from "./closing.js";
import type { Settings } from "./settings.js";
import { Thread } from "./thread.js";

/**
 * Decides when the model speaks next: after a user's message, or once every call has a result. Several of its runs can
 * share a conversation and a generation, so each only adds its own message to what they all see.
 */
export function inboxAgent({ name, priority, capabilities }: Settings): Agent {
  return defineAgent({
    name: `${name}.inbox`,
    // After the model, so that a message which comes too late for a step does not touch it.
    priority: priority + 1,
    capabilities,
    consumes: [
      consume(UserMessage, { on: ["created"], when: ({ data }) => data.agent === name }),
      consume(AssistantMessage, { on: ["created"], when: ({ data }) => data.agent === name && !data.calls }),
      correlate({
        require: [ToolResult],
        key: ({ data }) => (data.agent === name ? `${data.step}/${data.conversation}` : undefined),
      }),
    ],
    produces: [Inbox, StepDue],
    run({ trigger, context, effects }): void {
      const thread = new Thread(context, trigger.data);
      const { step, last, unread, read } = thread.position();
      // `stop` takes in messages whose events are still queued.
      const arrived = UserMessage.is(trigger) && !read.has(trigger.id) ? [trigger.id] : [];

      const inbox = effects.createOnce(Inbox, { step, userMessages: [] }, { id: thread.id });
      effects.update(inbox, ({ userMessages }) => ({
        step,
        userMessages: [...userMessages.filter((id) => !read.has(id)), ...arrived],
      }));

      // A question can be asked in the very generation in which the deadline ends its request.
      if (last?.data.stopReason) withdrawQuestions(effects, thread, thread.callsOf(thread.message(step - 1)));

      const hasMessages = arrived.length > 0 || unread.length > 0;
      if (!hasMessages && (!last?.data.calls || thread.openCallsOf(last).length > 0)) return;
      const id = thread.dueId(step + 1);
      const due =
        context.get(id, StepDue) ??
        effects.createOnce(StepDue, { ...thread.address, step: step + 1, userMessages: unread }, { id });
      // This also revives a step whose run was dropped or failed.
      if (arrived.length > 0)
        effects.update(due, ({ userMessages }) => ({ userMessages: [...userMessages, ...arrived] }));
    },
  });
}
