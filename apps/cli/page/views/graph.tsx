import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Graph } from "../../src/inspector/api.js";
import { NODE, place } from "../layout.js";
import { useScope, useSessionCall } from "../scope.js";
import { IconButton } from "../ui/pager.js";
import { VersionSlider } from "../ui/slider.js";
import { Empty, Loaded } from "../ui/states.js";
import { ArtifactPanel } from "./artifact.js";
import { GraphDrawing } from "./drawing.js";

const ZOOM = { least: 0.3, leastFitted: 0.72, mostFitted: 1.1, most: 1.6, step: 1.25 };

function Canvas({ graph }: { graph: Graph }): VNode {
  // By content, so that a commit elsewhere in the session does not move the picture.
  const drawing = useMemo(() => place(graph), [JSON.stringify(graph)]);
  const canvas = useRef<HTMLDivElement>(null);
  const [fitted, setFitted] = useState(1);
  const [chosen, choose] = useState<number>();
  const scale = chosen ?? fitted;

  useLayoutEffect(() => {
    const box = canvas.current as HTMLDivElement;
    const fit = Math.min(box.offsetWidth / drawing.width, box.offsetHeight / drawing.height, ZOOM.mostFitted);
    setFitted(Math.max(Math.floor(fit * 100) / 100, ZOOM.leastFitted));
    const { left = 0, top = 0 } = drawing.nodes.find(({ id }) => id === graph.focus) ?? {};
    box.scrollTo((left + NODE.width / 2) * scale - box.clientWidth / 2, top * scale - box.clientHeight / 2);
  }, [drawing, scale]);

  function drag({ buttons, pointerType, movementX, movementY }: PointerEvent): void {
    if (buttons === 1 && pointerType === "mouse") canvas.current?.scrollBy(-movementX, -movementY);
  }

  return (
    <>
      <header class="inline">
        <span class="flow grow muted small">
          <span class="key inline">link</span>
          <span class="key source inline">led to</span>
          <span class="wide-only">· Choose an artifact to see its neighbourhood</span>
        </span>
        <IconButton label="Zoom out" icon="−" isOff={scale <= ZOOM.least} onPress={() => choose(scale / ZOOM.step)} />
        <IconButton label="Zoom in" icon="+" isOff={scale >= ZOOM.most} onPress={() => choose(scale * ZOOM.step)} />
        <button class="button" type="button" onClick={() => choose(undefined)}>
          Reset
        </button>
      </header>
      <div class="canvas" ref={canvas} onPointerMove={drag}>
        <div style={{ width: `${drawing.width * scale}px`, height: `${drawing.height * scale}px` }}>
          <GraphDrawing drawing={drawing} focus={graph.focus} scale={scale} />
        </div>
      </div>
    </>
  );
}

export function GraphView(): VNode {
  const { id } = useScope().route;
  const graph = useSessionCall("graph", { id });
  return (
    <>
      <VersionSlider />
      <div class="split with-aside">
        <section class="panel" aria-label="Provenance graph">
          <Loaded result={graph}>
            {(found) =>
              found.nodes.length > 0 ? (
                <Canvas graph={found} />
              ) : (
                <Empty title="Nothing to draw">There is no artifact at this version.</Empty>
              )
            }
          </Loaded>
        </section>
        <ArtifactPanel id={id ?? graph.value?.focus} />
      </div>
    </>
  );
}
