import type { VNode } from "preact";
import { grouped } from "../../src/describe/text.js";
import type { Page } from "../../src/inspector/api.js";

interface IconButtonProps {
  label: string;
  icon: string;
  isOff?: boolean;
  onPress(): void;
}

/** It is switched off without `disabled`, which would take the keyboard's focus away. */
export function IconButton({ label, icon, isOff = false, onPress }: IconButtonProps): VNode {
  return (
    <button
      class="button square"
      type="button"
      aria-label={label}
      title={label}
      aria-disabled={isOff}
      onClick={() => isOff || onPress()}
    >
      {icon}
    </button>
  );
}

export function Pager({ page, onMove }: { page: Page<unknown>; onMove(offset: number): void }): VNode | null {
  const { offset, size, total } = page;
  if (total <= size) return null;
  const isLast = offset + size >= total;
  return (
    <div class="pager inline">
      <span class="muted small grow">
        {grouped(offset + 1)}–{grouped(Math.min(offset + size, total))} of {grouped(total)}
      </span>
      <IconButton label="First page" icon="«" isOff={offset === 0} onPress={() => onMove(0)} />
      <IconButton label="Previous page" icon="‹" isOff={offset === 0} onPress={() => onMove(offset - size)} />
      <IconButton label="Next page" icon="›" isOff={isLast} onPress={() => onMove(offset + size)} />
      <IconButton label="Last page" icon="»" isOff={isLast} onPress={() => onMove(Number.MAX_SAFE_INTEGER)} />
    </div>
  );
}
