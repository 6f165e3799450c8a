export const NONE: readonly never[] = Object.freeze([]);

/**
 * Adds an item and returns the list, which is a new one if it was empty. A generation builds several lists that mostly
 * hold one item, and `push` on an empty array reserves room for seventeen.
 */
export function appended<T>(list: T[], item: T): T[] {
  if (list.length === 0) return [item];
  list.push(item);
  return list;
}
