// No framework: one row and one transaction for each message.
import { openDatabase, reopening, saving } from "./database.js";
import { checked, inTurn, messageText } from "./work.js";

export const trials = checked({
  grow: saving(async (file, n) => {
    const database = openDatabase(file);
    database.exec("CREATE TABLE messages (step INTEGER PRIMARY KEY, body TEXT NOT NULL)");
    const insert = database.prepare("INSERT INTO messages VALUES (?, ?)");
    const texts = await inTurn(n, (step) => {
      const text = messageText(step);
      insert.run(step, JSON.stringify({ step, text }));
      return text;
    });
    database.close();
    return texts;
  }),
  reopen: reopening(async (file) => {
    const database = openDatabase(file);
    const bodies = database.prepare<[], string>("SELECT body FROM messages ORDER BY step").pluck().all();
    database.close();
    return bodies.map((body) => JSON.parse(body).text);
  }),
});
