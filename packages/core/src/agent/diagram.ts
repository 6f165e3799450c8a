import type { Consume } from "./consume.js";
import type { Agent } from "./define.js";

/** Any text as a quoted Mermaid label. Everything that Mermaid, Markdown or HTML could act on becomes an entity. */
export function mermaidLabel(text: string): string {
  const visible = text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, " ");
  // Mermaid takes a line with "direction TB" for a statement, even inside quotes.
  return `"${visible.replace(/[^\p{L}\p{N} .,-]|(?<=direction) /gu, (character) => `#${character.codePointAt(0)};`) || " "}"`;
}

function edgeLabel({ on, when, wakes, debounce, answersOnly }: Consume, role?: string): string {
  const isDefault = on.length === 2 && on.includes("created") && on.includes("updated");
  const conditions = answersOnly ? ["answered"] : [wakes && !isDefault && on.join(" or "), when && "when"];
  const label = [role, ...conditions, debounce && "debounced"].filter(Boolean).join(", ");
  return label && `|${mermaidLabel(label)}|`;
}

/** A Mermaid flowchart of what the agents consume and produce. Dotted arrows do not wake. */
export function agentDiagram(agents: readonly Agent[]): string {
  const types = new Map<string, string>();
  const typeNode = (name: string): string => {
    if (!types.has(name)) types.set(name, `t${types.size}`);
    return types.get(name) as string;
  };
  const lines = agents.flatMap((agent, at) => {
    const edge = (member: Consume, role?: string): string =>
      `${typeNode(member.type.name)} ${member.wakes && role !== "absent" ? "-->" : "-.->"}${edgeLabel(member, role)} a${at}`;
    return [
      `a${at}([${mermaidLabel(agent.whenIdle ? `${agent.name}, when idle` : agent.name)}])`,
      ...agent.consumes.flatMap((entry) =>
        entry.kind === "consume"
          ? [edge(entry)]
          : [
              ...entry.require.map((member) => edge(member, "by key")),
              ...entry.forbid.map((member) => edge(member, "absent")),
            ],
      ),
      ...agent.produces.map((type) => `a${at} --> ${typeNode(type.name)}`),
    ];
  });
  const nodes = [...types].map(([name, node]) => `${node}[${mermaidLabel(name)}]`);
  return ["flowchart LR", ...[...nodes, ...lines].map((line) => `  ${line}`)].join("\n");
}
