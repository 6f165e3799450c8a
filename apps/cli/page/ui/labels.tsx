import type { ComponentChildren, VNode } from "preact";
import { visible } from "../../src/describe/text.js";
import type { ArtifactRow, Fields } from "../../src/inspector/api.js";
import { hueOf } from "../format.js";
import { useHref, useScope } from "../scope.js";

export type Tone = "good" | "warn" | "bad" | "accent" | "plain";

export function Badge({ tone, children }: { tone: Tone; children: ComponentChildren }): VNode {
  return <span class={`badge cut ${tone}`}>{children}</span>;
}

export function useTypeStyle(): (type: string) => { "--hue": string } {
  const { types } = useScope().overview;
  return (type) => ({ "--hue": String(hueOf(types, type)) });
}

export function TypeBadge({ type }: { type: string }): VNode {
  return (
    <span class="badge cut typed" style={useTypeStyle()(type)}>
      {type}
    </span>
  );
}

export function StateBadge({ state }: Pick<ArtifactRow, "state">): VNode | null {
  return state === "fresh" ? null : <Badge tone={state === "stale" ? "warn" : "bad"}>{state}</Badge>;
}

/** Opens an artifact beside the list, or else in the graph. */
export function ArtifactLink({ id, children }: { id: string; children?: ComponentChildren }): VNode {
  const { tab = "timeline", at } = useScope().route;
  const hasSlider = tab !== "timeline" && tab !== "questions";
  const href = useHref()({ tab: tab === "artifacts" ? tab : "graph", id, at: hasSlider ? at : undefined });
  return (
    <a class={children ? "link" : "link mono"} href={href} title={children ? visible(id) : undefined}>
      {children ?? visible(id)}
    </a>
  );
}

export function CommitLink({ version }: { version: number }): VNode {
  return (
    <a class="link" href={useHref()({ tab: "history", at: version })}>
      commit {version}
    </a>
  );
}

export function FieldList({ fields }: { fields: Fields }): VNode {
  return (
    <dl class="fields">
      {fields.flatMap(({ name, text }) => [
        <dt key={`name ${name}`} class="mono">
          {name}
        </dt>,
        <dd key={`text ${name}`} class="wrap">
          {text}
        </dd>,
      ])}
    </dl>
  );
}

export function Section({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <section class="section" aria-label={title}>
      <h3>{title}</h3>
      {children}
    </section>
  );
}
