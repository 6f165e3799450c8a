import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import type { Calls, Input, Output, Overview, StoreInfo } from "../src/inspector/api.js";
import { hrefOf, type Route } from "../src/inspector/route.js";
import { type Result, useCall } from "./calls.js";

/** The open session. */
export interface Scope {
  readonly store: StoreInfo;
  readonly route: Route & { readonly session: string };
  readonly overview: Overview;
  refresh(): void;
}

export const ScopeContext = createContext<Scope | undefined>(undefined);

export function useScope(): Scope {
  return useContext(ScopeContext) as Scope;
}

/** Builds links that keep whatever they do not change. */
export function useHref(): (change: Route) => string {
  const { route } = useScope();
  return (change) => hrefOf({ ...route, ...change });
}

/** A call about the open session at the version on show, repeated whenever the session changes. */
export function useSessionCall<Name extends Exclude<keyof Calls, "store" | "sessions" | "answer">>(
  name: Name,
  input: Omit<Input<Name>, "session">,
): Result<Output<Name>> {
  const { route, overview } = useScope();
  return useCall(name, { session: route.session, at: route.at, ...input } as Input<Name>, overview.stamp);
}

/** A list's offset, forgotten when `subject` changes. */
export function useOffset(...subject: unknown[]): [number | undefined, (offset: number) => void] {
  const key = JSON.stringify(subject);
  const [chosen, choose] = useState<{ key: string; offset: number }>();
  return [chosen?.key === key ? chosen.offset : undefined, (offset) => choose({ key, offset })];
}
