import type { ComponentChildren, VNode } from "preact";
import type { Result } from "../calls.js";

export function Empty({ title, children }: { title: string; children?: ComponentChildren }): VNode {
  return (
    <div class="state">
      <h2>{title}</h2>
      {children && <p>{children}</p>}
    </div>
  );
}

export function Loading(): VNode {
  return (
    <div class="state" role="status">
      <span class="spinner" />
      <p>Loading…</p>
    </div>
  );
}

export function Failure({ error, retry }: { error: Error; retry(): void }): VNode {
  return (
    <div class="state" role="alert">
      <h2>This could not be loaded</h2>
      <p>{error.message}</p>
      <button class="button" type="button" onClick={retry}>
        Try again
      </button>
    </div>
  );
}

/** What a call returned, or else why there is nothing to show. */
export function Loaded<Value>({
  result,
  children,
}: {
  result: Result<Value>;
  children(value: Value): ComponentChildren;
}): ComponentChildren {
  if (result.error) return <Failure error={result.error} retry={result.reload} />;
  return result.value === undefined ? <Loading /> : children(result.value);
}
