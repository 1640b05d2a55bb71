import { NodeStatus, type NodeRun } from "@proto/inspect_brain";
import { Check, CircleAlert, Maximize, Play, Square, X, type LucideIcon } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { Camera } from "../../stage/camera";
import { around, centreOf, contains, grown, type Rect } from "../../stage/geometry";
import { IconButton } from "../../ui/controls";
import { wordOf } from "../../ui/text";
import { tagOf, type Box } from "./layout";
import type { Drawn } from "./use_brain";

const statusIcons: Partial<Record<NodeStatus, LucideIcon>> = {
  [NodeStatus.RUNNING]: Play,
  [NodeStatus.SUCCESS]: Check,
  [NodeStatus.FAILURE]: X,
  [NodeStatus.ERROR]: CircleAlert,
  [NodeStatus.HALTED]: Square,
};

/** Below this, text is hard to read. */
const readableScale = 0.72;
const marginPx = 16;

/** Shows the whole graph if it can be read so. Otherwise it follows the end of the active path. */
function keepInView(camera: Camera, bounds: Rect, active: Box[]) {
  if (camera.scaleToFit(bounds, marginPx) >= 0.85 * readableScale) {
    camera.fit(bounds, marginPx, 1.1);
    return;
  }
  const placed = camera.scale === readableScale;
  const tip = active.at(-1);
  const isSeen = (box: Box) =>
    contains(grown(camera.visible, -box.depth), { x: box.x + box.width, z: box.z }) &&
    contains(camera.visible, box);
  if (placed && (!tip || isSeen(tip))) return;
  const halfWidth = (camera.width / 2 - marginPx) / readableScale;
  const x = Math.max(halfWidth, (tip ? tip.x + tip.width + 60 : 0) - halfWidth);
  camera.lookAt({ x, z: centreOf(tip ? around(active.slice(-4)) : bounds).z }, readableScale);
}

function NodeBox(props: {
  box: Box;
  path: string;
  run?: NodeRun;
  chosen: boolean;
  breaks: boolean;
  onChoose: () => void;
  onFocus: () => void;
}) {
  const { box, path, run, chosen, breaks } = props;
  const status = run?.status ? wordOf(NodeStatus, run.status) : undefined;
  const Icon = run && statusIcons[run.status];
  return (
    <button
      type="button"
      class={`node ${box.family} ${breaks ? "breaks" : ""}`}
      style={{
        left: `${box.x}px`,
        top: `${box.z}px`,
        width: `${box.width}px`,
        height: `${box.depth}px`,
      }}
      data-path={path}
      data-status={status}
      data-holds={run?.tested.case && String(run.tested.value)}
      aria-pressed={chosen}
      title={[path, box.detail, status].filter(Boolean).join("\n")}
      onClick={props.onChoose}
      onFocus={props.onFocus}
    >
      <span>
        <strong>{box.node.label}</strong>
        <small class="grow clipped">{tagOf(box.node)}</small>
        {run?.scored.case && <small>{run.scored.value.toFixed(2)}</small>}
        {Icon && <Icon size={11} strokeWidth={3} aria-label={status} />}
      </span>
      {box.detail !== "" && <code class="clipped">{box.detail}</code>}
    </button>
  );
}

export function Diagram(props: {
  drawn: Drawn;
  chosen: string;
  breakpoints: string[];
  onChoose: (path: string) => void;
}) {
  const { run, layout, prefix } = props.drawn;
  const host = useRef<HTMLDivElement>(null);
  const plane = useRef<HTMLDivElement>(null);
  const camera = useRef<Camera | undefined>(undefined);
  const runs = new Map(run.nodes.map((node) => [node.id, node]));
  const isRunning = (id: number) => runs.get(id)?.status === NodeStatus.RUNNING;
  const active = layout.boxes.filter(({ node }) => isRunning(node.id));
  /** Until the user moves the graph, the console keeps the part that matters in view. */
  const steered = useRef(false);

  function frame() {
    if (camera.current && !steered.current) keepInView(camera.current, layout.bounds, active);
  }
  useLayoutEffect(() => {
    if (!host.current) return undefined;
    const made = new Camera(host.current, { scales: [0.05, 2.5], pans: true });
    made.onPan = () => (steered.current = true);
    made.onChange = () => {
      const { x, y, k } = made.transform;
      plane.current?.style.setProperty("transform", `translate(${x}px, ${y}px) scale(${k})`);
    };
    camera.current = made;
    return () => made.destroy();
  }, []);
  useLayoutEffect(frame);

  // All at once, the transitions' lines would be a tangle.
  const isChosen = (id: number) =>
    layout.boxes.some(({ node }) => node.id === id && prefix + node.path === props.chosen);

  function reveal(box: Box) {
    if (!camera.current || contains(camera.current.visible, centreOf(box))) return;
    steered.current = true;
    camera.current.lookAt(centreOf(box));
  }
  function showAll() {
    steered.current = true;
    camera.current?.fit(layout.bounds, marginPx, 1.1);
  }

  return (
    <>
      <div
        ref={host}
        class="diagram"
        tabIndex={0}
        role="group"
        aria-label={`The graph ${run.graph}`}
        onWheelCapture={() => (steered.current = true)}
        onKeyDown={({ key }) => "+=-".includes(key) && (steered.current = true)}
      >
        <div ref={plane} class="plane">
          <svg aria-hidden="true">
            {layout.curves
              .filter(({ from, jump }) => !jump || isChosen(from))
              .map(({ from, to, jump, path }, at) => (
                <path
                  key={at}
                  d={path}
                  class={jump ? "jump" : isRunning(from) && isRunning(to) ? "active" : undefined}
                />
              ))}
          </svg>
          {layout.boxes.map((box) => {
            const path = prefix + box.node.path;
            return (
              <NodeBox
                key={path}
                box={box}
                path={path}
                run={runs.get(box.node.id)}
                chosen={path === props.chosen}
                breaks={props.breakpoints.includes(path)}
                onChoose={() => props.onChoose(path)}
                onFocus={() => reveal(box)}
              />
            );
          })}
        </div>
      </div>
      <div class="float south east">
        <IconButton icon={Maximize} label="Show the whole graph" onClick={showAll} />
      </div>
    </>
  );
}
