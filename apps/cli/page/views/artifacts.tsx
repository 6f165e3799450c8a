import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { grouped, visible } from "../../src/describe/text.js";
import type { ArtifactRow, Page } from "../../src/inspector/api.js";
import { useHref, useOffset, useScope, useSessionCall } from "../scope.js";
import { StateBadge, TypeBadge } from "../ui/labels.js";
import { RowList } from "../ui/list.js";
import { Pager } from "../ui/pager.js";
import { VersionSlider } from "../ui/slider.js";
import { Empty, Loaded } from "../ui/states.js";
import { ArtifactPanel } from "./artifact.js";

function Rows({ page, current }: { page: Page<ArtifactRow>; current: string | undefined }): VNode {
  const href = useHref();
  if (page.total === 0) return <Empty title="No artifacts">None matches at this version.</Empty>;
  return (
    <RowList shows={`${page.offset} ${current}`}>
      {page.items.map(({ id, type, version, headline, state }) => (
        <li key={id}>
          <a class="row artifact-row" href={href({ id })} aria-current={id === current || undefined}>
            <TypeBadge type={type} />
            <span class="mono cut">{visible(id)}</span>
            <span class="muted cut">{headline}</span>
            <span class="inline tail">
              <StateBadge state={state} />
              <span class="muted small figure">v{version}</span>
            </span>
          </a>
        </li>
      ))}
    </RowList>
  );
}

export function ArtifactsView(): VNode {
  const [search, setSearch] = useState("");
  const [type, setType] = useState("");
  const [onlyStale, setOnlyStale] = useState(false);
  const [offset, setOffset] = useOffset(search, type, onlyStale);
  const artifacts = useSessionCall("artifacts", { search, type: type || undefined, onlyStale, offset });
  const { route, overview } = useScope();
  const counts = new Map(artifacts.value?.types);
  const current = route.id ?? artifacts.value?.items[0]?.id;
  return (
    <>
      <VersionSlider />
      <div class="split with-aside">
        <section class="panel" aria-label="Artifacts">
          <header class="flow">
            <input
              class="field search"
              type="search"
              aria-label="Search artifacts"
              placeholder="Search ids and data"
              onInput={(event) => setSearch(event.currentTarget.value)}
            />
            <select class="field" aria-label="Type" onChange={(event) => setType(event.currentTarget.value)}>
              <option value="">All types</option>
              {overview.types.map((name) => (
                <option key={name} value={name}>
                  {name} ({grouped(counts.get(name) ?? 0)})
                </option>
              ))}
            </select>
            <label class="inline">
              <input type="checkbox" onChange={(event) => setOnlyStale(event.currentTarget.checked)} />
              Stale only
            </label>
          </header>
          <Loaded result={artifacts}>
            {(page) => (
              <>
                <Rows page={page} current={current} />
                <Pager page={page} onMove={setOffset} />
              </>
            )}
          </Loaded>
        </section>
        <ArtifactPanel id={current} />
      </div>
    </>
  );
}
