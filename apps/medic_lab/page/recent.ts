const PREFIX = "medic_lab/1/";
const SHOWN = 8;

export interface Recent {
  readonly id: string;
  readonly question: string;
  readonly seenAt: number;
}

// The list lives in the browser, so that visitors do not see each other's questions. Browsers can refuse storage.

export function remember(id: string, question: string): void {
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify({ id, question, seenAt: Date.now() } satisfies Recent));
  } catch {}
}

export function recentInvestigations(): Recent[] {
  try {
    return Object.entries(localStorage)
      .flatMap(([key, text]): Recent[] => (key.startsWith(PREFIX) ? [JSON.parse(text)] : []))
      .sort((a, b) => b.seenAt - a.seenAt)
      .slice(0, SHOWN);
  } catch {
    return [];
  }
}
