// Shared with the page, so it imports nothing.

export const TABS = ["timeline", "history", "artifacts", "graph", "questions"] as const;
export type Tab = (typeof TABS)[number];

/** What the page shows. It is all in the URL's fragment, so any view can be reloaded or passed on. */
export interface Route {
  readonly session?: string;
  readonly tab?: Tab;
  /** Undefined follows the present. */
  readonly at?: number;
  readonly id?: string;
  readonly step?: string;
}

/** Values are escaped as in JSON first, since an id may hold a lone surrogate and a URL may not. */
export function hrefOf(route: Route): string {
  const given = Object.entries(route).filter(([, value]) => value !== undefined);
  return `#${new URLSearchParams(given.map(([name, value]) => [name, JSON.stringify(String(value)).slice(1, -1)]))}`;
}

export function routeOf(fragment: string): Route {
  const parameters = new URLSearchParams(fragment.slice(1));
  const text = (name: string): string | undefined => {
    const escaped = parameters.get(name) ?? undefined;
    try {
      return escaped && JSON.parse(`"${escaped}"`);
    } catch {
      return escaped;
    }
  };
  return {
    session: text("session"),
    tab: TABS.find((tab) => tab === text("tab")),
    at: /^\d+$/.test(text("at") ?? "") ? Number(text("at")) : undefined,
    id: text("id"),
    step: text("step"),
  };
}
