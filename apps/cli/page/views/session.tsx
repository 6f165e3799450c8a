import type { VNode } from "preact";
import { grouped, plural } from "../../src/describe/text.js";
import { TABS, type Tab } from "../../src/inspector/route.js";
import { usePolled } from "../calls.js";
import { type Scope, ScopeContext, useHref, useScope } from "../scope.js";
import { Badge } from "../ui/labels.js";
import { Empty, Failure, Loading } from "../ui/states.js";
import { TopBar } from "../ui/top.js";
import { ArtifactsView } from "./artifacts.js";
import { GraphView } from "./graph.js";
import { HistoryView } from "./history.js";
import { QuestionsView } from "./questions.js";
import { TimelineView } from "./timeline.js";

const VIEWS: Record<Tab, readonly [title: string, View: () => VNode]> = {
  timeline: ["Timeline", TimelineView],
  history: ["History", HistoryView],
  artifacts: ["Artifacts", ArtifactsView],
  graph: ["Graph", GraphView],
  questions: ["Questions", QuestionsView],
};

function Tabs({ current }: { current: Tab }): VNode {
  const { openQuestions, artifacts, version } = useScope().overview;
  const href = useHref();
  return (
    <nav class="tabs" aria-label="Views">
      {TABS.map((tab) => (
        <a key={tab} class="inline" href={href({ tab })} aria-current={tab === current ? "page" : undefined}>
          {VIEWS[tab][0]}
          {tab === "questions" && openQuestions > 0 && <Badge tone="warn">{grouped(openQuestions)}</Badge>}
        </a>
      ))}
      <span class="at-end muted small figure wide-only">
        {plural(artifacts, "artifact")} · {plural(version, "commit")}
      </span>
    </nav>
  );
}

export function SessionPage({ store, route }: Pick<Scope, "store" | "route">): VNode {
  const { value: overview, error, reload } = usePolled("overview", { session: route.session });
  const top = <TopBar store={store} session={route.session} isLive={!error} />;
  if (!overview || error?.code === "unknown_session") {
    return (
      <>
        {top}
        <main class="home">
          {error?.code === "unknown_session" ? (
            <Empty title="No such session">
              This store does not hold it.{" "}
              <a class="link" href="#sessions">
                See all sessions
              </a>
            </Empty>
          ) : error ? (
            <Failure error={error} retry={reload} />
          ) : (
            <Loading />
          )}
        </main>
      </>
    );
  }
  const { tab = "timeline" } = route;
  const View = VIEWS[tab][1];
  // A saved link may name a version that has been compacted since.
  const at =
    route.at === undefined ? undefined : Math.min(Math.max(route.at, overview.oldestVersion), overview.version);
  const problem = error ? `${error.message} This is what it last sent.` : overview.traceProblem;
  return (
    <ScopeContext.Provider value={{ store, route: { ...route, at }, overview, refresh: reload }}>
      {top}
      <Tabs current={tab} />
      <main>
        {problem && (
          <p class="notice warn" role="alert">
            {problem}
          </p>
        )}
        <View />
      </main>
    </ScopeContext.Provider>
  );
}
