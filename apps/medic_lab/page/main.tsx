import { type JSX, render } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { About } from "../src/web/view.js";
import { useResource } from "./api.js";
import { Home } from "./home.js";
import { InvestigationPage } from "./investigation-page.js";
import "./styles/base.css";
import "./styles/home.css";
import "./styles/investigation.css";
import "./styles/evidence.css";

/** The address holds the investigation's id, so a reload or a shared link opens the same one. */
function App(): JSX.Element {
  const [route, setRoute] = useState({ id: location.hash.slice(1), isNew: false });
  const about = useResource<About>("api/about");

  useEffect(() => {
    const follow = (): void => setRoute({ id: location.hash.slice(1), isNew: false });
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);

  function open(id: string): void {
    history.pushState(null, "", `#${id}`);
    setRoute({ id, isNew: true });
  }

  return (
    <>
      <header class="bar">
        <a class="brand" href="./">
          <img src="icon.svg" alt="" width="24" height="24" /> medic_lab
        </a>
        {about.value?.examples && <span class="tag">Fictional data</span>}
        {route.id && (
          <a class="button" href="./">
            New question
          </a>
        )}
      </header>
      {route.id ? <InvestigationPage key={route.id} {...route} /> : <Home about={about} onAsked={open} />}
      <footer>This is not medical advice. Read the quotes before you trust a verdict.</footer>
    </>
  );
}

render(<App />, document.body);
