import type { Page } from "./api.js";

/** The page that holds the item at `offset`, or the nearest one. Only its items are described. */
export function pageAt<Item, Row>(
  items: readonly Item[],
  offset: number | undefined,
  size: number,
  describe: (item: Item) => Row,
): Page<Row> {
  const within = Math.max(Math.min(offset ?? 0, items.length - 1), 0);
  const start = within - (within % size);
  return { items: items.slice(start, start + size).map(describe), offset: start, size, total: items.length };
}
