import type { VNode } from "preact";
import { grouped, visible } from "../../src/describe/text.js";
import type { ArtifactDetail, WhyRow } from "../../src/inspector/api.js";
import { moment } from "../format.js";
import { useHref, useOffset, useScope, useSessionCall } from "../scope.js";
import {
  ArtifactLink,
  Badge,
  CommitLink,
  FieldList,
  Section,
  StateBadge,
  TypeBadge,
  useTypeStyle,
} from "../ui/labels.js";
import { Pager } from "../ui/pager.js";
import { Empty, Loaded } from "../ui/states.js";

function Cause({ cause: { artifact, commit, event, reads } }: { cause: WhyRow }): VNode {
  return (
    <li class="typed" style={useTypeStyle()(artifact.type)}>
      <p class="cut">
        <ArtifactLink id={artifact.id}>
          {artifact.type}
          {artifact.version > 1 && ` v${artifact.version}`}
        </ArtifactLink>{" "}
        {artifact.headline}
      </p>
      <p class="muted small wrap">
        {event ? `By ${artifact.author}` : "From outside"} in <CommitLink version={commit} />
        {event && `, woken by ${event.kind === "created" ? "a new" : `the ${event.kind}`} ${event.artifactType}`}
        {reads && `; read ${reads}`}
      </p>
    </li>
  );
}

function Why({ id }: { id: string }): VNode {
  const [offset, setOffset] = useOffset();
  return (
    <Section title="Why it exists">
      <Loaded result={useSessionCall("why", { id, offset })}>
        {(page) => (
          <>
            <ol class="trail">
              {page.items.map((cause) => (
                <Cause key={`${cause.commit} ${cause.artifact.id}`} cause={cause} />
              ))}
            </ol>
            <Pager page={page} onMove={setOffset} />
            {!page.complete && (
              <p class="muted small">Earlier causes are left out: they are too many, or were compacted.</p>
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}

function Links({ id }: { id: string }): VNode {
  const [offset, setOffset] = useOffset();
  return (
    <Section title="Links">
      <Loaded result={useSessionCall("links", { id, offset })}>
        {(page) => (
          <>
            {page.total === 0 && <p class="muted">None.</p>}
            {page.items.map(({ direction, relation, other }) => (
              <p key={`${direction} ${relation} ${other.id}`} class="inline">
                <Badge tone="plain">{direction === "out" ? `${relation} →` : `← ${relation}`}</Badge>
                <span class="cut">
                  <ArtifactLink id={other.id}>{other.type}</ArtifactLink> {other.headline}
                </span>
              </p>
            ))}
            <Pager page={page} onMove={setOffset} />
          </>
        )}
      </Loaded>
    </Section>
  );
}

function Versions({ id }: { id: string }): VNode {
  const [offset, setOffset] = useOffset();
  const href = useHref();
  return (
    <Section title="Versions">
      <Loaded result={useSessionCall("versions", { id, offset })}>
        {(page) => (
          <>
            {page.items.map(({ artifactVersion, version, author, time, summary }) => (
              <p key={version} class="inline">
                <a class="link figure" href={href({ id, at: version })} title={`Go back to commit ${grouped(version)}`}>
                  v{artifactVersion}
                </a>
                <span class="cut grow">
                  {author} <span class="muted">{summary}</span>
                </span>
                <span class="muted small figure">{moment(time)}</span>
              </p>
            ))}
            <Pager page={page} onMove={setOffset} />
          </>
        )}
      </Loaded>
    </Section>
  );
}

function Detail({ artifact }: { artifact: ArtifactDetail }): VNode {
  const { id, type, version, state, fields, staleBecause } = artifact;
  return (
    <>
      <header class="inline">
        <TypeBadge type={type} />
        <h2 class="mono wrap grow">{visible(id)}</h2>
        <StateBadge state={state} />
        <span class="muted small figure">v{version}</span>
      </header>
      <div class="scroll" key={id}>
        <Section title="Data">
          {state === "stale" && (
            <p class="notice warn">Stale: {staleBecause ?? "something that its writer read has changed."}</p>
          )}
          {state === "deleted" && <p class="notice bad">It was deleted. This is its last version.</p>}
          {fields.length > 0 ? <FieldList fields={fields} /> : <p class="muted">It has no fields.</p>}
        </Section>
        <Why id={id} />
        <Links id={id} />
        <Versions id={id} />
      </div>
    </>
  );
}

function Chosen({ id }: { id: string }): VNode {
  const { route, overview } = useScope();
  const absent = `There is no ${visible(id)} at version ${grouped(route.at ?? overview.version)}.`;
  return (
    <Loaded result={useSessionCall("artifact", { id })}>
      {(artifact) => (artifact ? <Detail artifact={artifact} /> : <Empty title="Not created yet">{absent}</Empty>)}
    </Loaded>
  );
}

export function ArtifactPanel({ id }: { id: string | undefined }): VNode {
  return (
    <aside class="panel" aria-label="Selected artifact">
      {id === undefined ? (
        <Empty title="Nothing is selected">An artifact's data and causes appear here.</Empty>
      ) : (
        <Chosen id={id} />
      )}
    </aside>
  );
}
