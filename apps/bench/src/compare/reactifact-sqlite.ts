import { openSession, Runtime, type Session } from "@reactifact/core";
import { sqliteStore } from "@reactifact/store-sqlite";
import { reopening, saving } from "./database.js";
import { Message, Start, textsIn, writer } from "./programs.js";
import { checked } from "./work.js";

async function textsAfter(file: string, task?: (session: Session) => Promise<unknown>): Promise<string[]> {
  const store = sqliteStore(file, { synchronous: "normal" });
  const session = await openSession(store, "chat", { types: [Message] });
  await task?.(session);
  await store.close();
  return textsIn(session.context);
}

export const trials = checked({
  grow: saving((file, n) =>
    textsAfter(file, (session) => {
      session.context.create(Start, {});
      return new Runtime({ session, agents: [writer(n)] }).run({ maxIterations: Infinity });
    }),
  ),
  reopen: reopening((file) => textsAfter(file)),
});
