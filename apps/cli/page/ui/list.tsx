import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const HEADING_ROOM = 64;

/** A scrolling list of links. It keeps the current one in view, and the arrow keys step through them. */
export function RowList({ shows, children }: { shows: string; children: ComponentChildren }): VNode {
  const list = useRef<HTMLUListElement>(null);
  // `scrollIntoView` would also scroll the page, on a phone.
  useLayoutEffect(() => {
    const box = list.current;
    const row = box?.querySelector("[aria-current]")?.getBoundingClientRect();
    if (!box || !row) return box?.scrollTo(0, 0);
    const { top, bottom } = box.getBoundingClientRect();
    box.scrollBy(0, Math.max(row.bottom - bottom, 0) + Math.min(row.top - top - HEADING_ROOM, 0));
  }, [shows]);

  function step(event: KeyboardEvent): void {
    const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const rows = [...(list.current?.querySelectorAll<HTMLElement>("a.row") ?? [])];
    const next = direction && rows[rows.indexOf(event.target as HTMLElement) + direction];
    if (!next) return;
    event.preventDefault();
    next.focus();
    if (rows.some((row) => row.hasAttribute("aria-current"))) next.click();
  }

  return (
    <ul class="scroll" ref={list} onKeyDown={step}>
      {children}
    </ul>
  );
}
