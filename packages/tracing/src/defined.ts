/** Leaves out undefined fields, as JSON would, so that a trace in memory equals one read from a file. */
export function defined<T extends object>(fields: T): T {
  const kept: Partial<T> = {};
  for (const key in fields) if (fields[key] !== undefined) kept[key] = fields[key];
  return kept as T;
}
