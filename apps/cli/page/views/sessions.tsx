import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { dateTime, plural, visible } from "../../src/describe/text.js";
import type { Page, SessionRow, StoreInfo } from "../../src/inspector/api.js";
import { hrefOf } from "../../src/inspector/route.js";
import { usePolled } from "../calls.js";
import { useOffset } from "../scope.js";
import { RowList } from "../ui/list.js";
import { Pager } from "../ui/pager.js";
import { Empty, Loaded } from "../ui/states.js";
import { TopBar } from "../ui/top.js";

function SessionRows({ page, search }: { page: Page<SessionRow>; search: string }): VNode {
  if (page.total === 0 && search) return <Empty title="No session matches">Search looks at the sessions' ids.</Empty>;
  if (page.total === 0) return <Empty title="No sessions yet">One appears here as soon as an app saves it.</Empty>;
  return (
    <RowList shows={String(page.offset)}>
      {page.items.map(({ id, saves, updatedAt }) => (
        <li key={id}>
          <a class="row" href={hrefOf({ session: id })}>
            <b class="cut">{visible(id)}</b>
            <span class="muted small">
              Last saved {dateTime(updatedAt)} · {plural(saves, "save")}
            </span>
          </a>
        </li>
      ))}
    </RowList>
  );
}

export function SessionsPage({ store }: { store: StoreInfo }): VNode {
  const [search, setSearch] = useState("");
  const [offset, setOffset] = useOffset(search);
  const sessions = usePolled("sessions", { search, offset });
  return (
    <>
      <TopBar store={store} isLive={!sessions.error} />
      <main class="home">
        <div class="panel column">
          <header class="inline">
            <h1 class="grow">Sessions</h1>
            <input
              class="field"
              type="search"
              aria-label="Search sessions"
              placeholder="Search"
              onInput={(event) => setSearch(event.currentTarget.value)}
            />
          </header>
          <Loaded result={sessions}>
            {(page) => (
              <>
                <SessionRows page={page} search={search} />
                <Pager page={page} onMove={setOffset} />
              </>
            )}
          </Loaded>
        </div>
      </main>
    </>
  );
}
