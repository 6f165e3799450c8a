import type { Tables } from "./layout.js";

type Operation = "read" | "create" | "extend" | "findAppend" | "trim" | "list" | "delete";

/** Each operation is one statement, and so atomic, and one round trip. `$1` is always a session's id. */
export function statementsFor({ sessions, records }: Tables): Readonly<Record<Operation, string>> {
  const insertRecord = `
    INSERT INTO ${records} (session, position, checksum, checkpoint, body, append_id)
    SELECT key, $2, $3, $4, $5, $6 FROM head`;
  const isRecord = (position: string): string => `r.session = s.key AND r.position = ${position}`;

  return {
    // With no upper bound, the planner expects a third of the table, and may scan all of it.
    read: `
      WITH s AS (SELECT key, last_checkpoint, position FROM ${sessions} WHERE id = $1)
      SELECT position, checksum, checkpoint, body FROM ${records}
      WHERE session = (SELECT key FROM s)
        AND position BETWEEN coalesce($2::bigint, (SELECT last_checkpoint FROM s)) AND (SELECT position FROM s)
      ORDER BY position`,
    create: `
      WITH head AS (
        INSERT INTO ${sessions} (id, position, checksum, last_checkpoint, updated_at) VALUES ($1, $2, $3, 0, now())
        ON CONFLICT (id) DO NOTHING RETURNING key)
      ${insertRecord}`,
    extend: `
      WITH head AS (
        UPDATE ${sessions}
        SET position = $2, checksum = $3, last_checkpoint = CASE WHEN $4 THEN $2 ELSE last_checkpoint END,
            updated_at = now()
        WHERE id = $1 AND position = $2 - 1 AND checksum = $7 RETURNING key)
      ${insertRecord}`,
    findAppend: `
      SELECT r.append_id, r.append_id IS NULL AND s.position >= $2 AS trimmed
      FROM ${sessions} s LEFT JOIN ${records} r ON ${isRecord("$2")} WHERE s.id = $1`,
    trim: `
      DELETE FROM ${records} WHERE position < $2 AND session = (
        SELECT key FROM ${sessions} s JOIN ${records} r ON ${isRecord("$2")} WHERE s.id = $1 AND r.checksum = $3)`,
    list: `
      SELECT id, position, floor(extract(epoch FROM updated_at) * 1000)::float8 AS "updatedAt" FROM ${sessions}
      WHERE id > $1 ORDER BY id LIMIT $2`,
    delete: `DELETE FROM ${sessions} WHERE id = $1`,
  };
}
