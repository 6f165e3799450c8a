import type { VNode } from "preact";
import { visible } from "../../src/describe/text.js";
import type { StoreInfo } from "../../src/inspector/api.js";

export function TopBar({ store, session, isLive }: { store?: StoreInfo; session?: string; isLive: boolean }): VNode {
  return (
    <header class="top">
      <a class="brand inline" href="#sessions" title="All sessions">
        <img src="icon.svg" alt="" width={24} height={24} />
        Reactifact
      </a>
      <a class={`muted cut ${session === undefined ? "" : "wide-only"}`} href="#sessions">
        {store ? `/\u2002${store.label}` : "inspector"}
      </a>
      {session !== undefined && (
        <>
          <span class="muted">/</span>
          <h1 class="cut">{visible(session)}</h1>
        </>
      )}
      <span class={`pulse inline small ${isLive ? "good" : "bad"}`} role="status">
        {isLive ? "Live" : "Not live"}
      </span>
    </header>
  );
}
