import { createWorkflow, workflowEvent } from "@llamaindex/workflow-core";
import { checked, inTurn, messageText, range } from "../dist/compare/work.js";

const [start, ping, pong, stop] = range(4).map(() => workflowEvent());

// A stream walks up from each event through all its ancestors, so a last handler that resolves a promise is faster.
function byHandler(workflow) {
  let finish;
  workflow.handle([stop], (_context, { data }) => finish(data));
  return (input) =>
    new Promise((resolve) => {
      finish = resolve;
      workflow.createContext().sendEvent(start.with(input));
    });
}

function byStream(workflow) {
  return async (input) => {
    const { stream, sendEvent } = workflow.createContext();
    sendEvent(start.with(input));
    for await (const event of stream) if (stop.include(event)) return event.data;
  };
}

const loop =
  (runner) =>
  (n, { time }) => {
    const workflow = createWorkflow();
    const add =
      (next) =>
      async (_context, { data }) =>
        (data + 1 < n ? next : stop).with(data + 1);
    workflow.handle([start], add(pong));
    workflow.handle([pong], add(start));
    const run = runner(workflow);
    return time(() => run(0));
  };

const fanout =
  (runner) =>
  (n, { time }) => {
    const workflow = createWorkflow();
    const doubled = [];
    workflow.handle([start], async ({ sendEvent }) => {
      for (let value = 0; value < n; value++) sendEvent(ping.with(value));
    });
    workflow.handle([ping], async (_context, { data }) => pong.with(data * 2));
    workflow.handle([pong], (_context, { data }) => {
      if (doubled.push(data) === n) return stop.with(doubled.reduce((sum, value) => sum + value, 0));
    });
    const run = runner(workflow);
    return time(() => run());
  };

// The workers gather their results in shared state, which saves a handler call for each.
function fanoutIntoState(n, { time }) {
  const workflow = createWorkflow();
  const doubled = [];
  workflow.handle([start], async ({ sendEvent }) => {
    for (let value = 0; value < n; value++) sendEvent(ping.with(value));
  });
  workflow.handle([ping], async (_context, { data }) => {
    if (doubled.push(data * 2) === n) return pong.with();
  });
  workflow.handle([pong], async () => stop.with(doubled.reduce((sum, value) => sum + value, 0)));
  const run = byHandler(workflow);
  return time(() => run());
}

const turns =
  (runner) =>
  (n, { time }) => {
    const workflow = createWorkflow();
    workflow.handle([start], async (_context, { data }) => ping.with(data + 1));
    workflow.handle([ping], async (_context, { data }) => pong.with(data + 1));
    workflow.handle([pong], async (_context, { data }) => stop.with(data + 1));
    const run = runner(workflow);
    return time(() => inTurn(n, run));
  };

const grow =
  (runner) =>
  (n, { time }) => {
    const workflow = createWorkflow();
    workflow.handle([start], async (_context, { data: messages }) => {
      messages.push(messageText(messages.length));
      return (messages.length < n ? start : stop).with(messages);
    });
    const run = runner(workflow);
    return time(() => run([]));
  };

export const trials = checked({
  loop: loop(byHandler),
  "loop: read from the stream": loop(byStream),
  fanout: fanoutIntoState,
  "fanout: an event for each result": fanout(byHandler),
  "fanout: read from the stream": fanout(byStream),
  turns: turns(byHandler),
  "turns: read from the stream": turns(byStream),
  grow: grow(byHandler),
  "grow: read from the stream": grow(byStream),
});
