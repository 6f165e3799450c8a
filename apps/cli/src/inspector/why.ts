import { type Why, why } from "@reactifact/replay";
import { summariseReads } from "../describe/commit.js";
import type { Input, Output } from "./api.js";
import { pageAt } from "./paging.js";
import { rowOfWrite } from "./rows.js";
import type { SessionIndex } from "./session-index.js";

const PAGE_SIZE = 5;
/** An answer can rest on the whole session. The walk stops here, and any cause can be asked about in turn. */
const MOST_NODES = 2000;

/** The versions that an artifact came from, latest first. */
export function listCauses(index: SessionIndex, { id, at, offset }: Input<"why">): Output<"why"> {
  const view = index.viewAt(at);
  const { nodes, complete }: Pick<Why, "nodes" | "complete"> = index.context.lastWrite(id, view.version)
    ? why(index.context, id, { at: view.version, limit: MOST_NODES })
    : { nodes: [], complete: true };
  const writes = nodes.filter((node) => node.kind === "artifact").sort((a, b) => b.commit.version - a.commit.version);
  const page = pageAt(writes, offset, PAGE_SIZE, (write) => {
    const { version, event, reads } = write.commit;
    const others = reads.filter((read) => read.kind !== "artifact" || read.id !== event?.artifactId);
    return { artifact: rowOfWrite(view, write), commit: version, event, reads: summariseReads(others) };
  });
  return { ...page, complete };
}
