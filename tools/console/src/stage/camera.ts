import { select, type Selection } from "d3-selection";
import { zoom, zoomIdentity, type D3ZoomEvent, type ZoomTransform } from "d3-zoom";

import { centreOf, type Point, type Rect } from "./geometry";

const keyPans: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Pans and zooms an element by mouse, touch and keys. Maps and graphs both use it. */
export class Camera {
  transform: ZoomTransform = zoomIdentity;
  width: number;
  height: number;
  onChange?: () => void;
  /** Told when the user moves it sideways, which a program that steers it should yield to. */
  onPan?: () => void;

  private readonly behaviour = zoom<HTMLElement, unknown>();
  private readonly selection: Selection<HTMLElement, unknown, null, undefined>;
  private readonly resizing = new ResizeObserver(() => this.resize());

  /** With `pans` false, it only zooms. */
  constructor(
    private readonly host: HTMLElement,
    options: { scales: [least: number, most: number]; pans: boolean },
  ) {
    this.width = host.clientWidth;
    this.height = host.clientHeight;
    this.selection = select(host);
    this.behaviour
      .scaleExtent(options.scales)
      .clickDistance(4)
      .extent(() => [
        [0, 0],
        [this.width, this.height],
      ])
      .filter((event: MouseEvent) => event.type === "wheel" || (options.pans && !event.button))
      .on("zoom", ({ transform, sourceEvent }: D3ZoomEvent<HTMLElement, unknown>) => {
        this.transform = transform;
        if (sourceEvent instanceof Event && sourceEvent.type.endsWith("move")) this.onPan?.();
        this.onChange?.();
      });
    this.selection
      .call(this.behaviour)
      .on("dblclick.zoom", null)
      .on("keydown.zoom", (event: KeyboardEvent) => this.press(event, options.pans));
    this.resizing.observe(host);
  }

  /** Pixels to a unit. */
  get scale(): number {
    return this.transform.k;
  }

  get visible(): Rect {
    const { x, z } = this.at(0, 0);
    return { x, z, width: this.width / this.scale, depth: this.height / this.scale };
  }

  at(pixelX: number, pixelY: number): Point {
    return { x: this.transform.invertX(pixelX), z: this.transform.invertY(pixelY) };
  }

  lookAt({ x, z }: Point, scale = this.scale): void {
    const to = zoomIdentity.translate(this.width / 2 - x * scale, this.height / 2 - z * scale);
    const from = this.transform;
    if (scale === from.k && Math.hypot(to.x - from.x, to.y - from.y) < 0.01) return;
    this.behaviour.transform(this.selection, to.scale(scale));
  }

  scaleToFit(rect: Rect, marginPx: number): number {
    const room = (pixels: number) => Math.max(pixels - 2 * marginPx, 50);
    return Math.min(room(this.width) / rect.width, room(this.height) / rect.depth);
  }

  fit(rect: Rect, marginPx: number, mostScale: number): void {
    this.lookAt(centreOf(rect), Math.min(mostScale, this.scaleToFit(rect, marginPx)));
  }

  zoomBy(factor: number): void {
    this.behaviour.scaleBy(this.selection, factor);
  }

  destroy(): void {
    this.resizing.disconnect();
    this.selection.on(".zoom", null);
  }

  private resize(): void {
    const centre = centreOf(this.visible);
    this.width = this.host.clientWidth;
    this.height = this.host.clientHeight;
    this.lookAt(centre);
    this.onChange?.();
  }

  private press(event: KeyboardEvent, pans: boolean): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const pan = pans ? keyPans[event.key] : undefined;
    if (pan) {
      this.onPan?.();
      this.lookAt(this.at(this.width / 2 + 80 * pan[0], this.height / 2 + 80 * pan[1]));
    } else if (event.key === "+" || event.key === "=") this.zoomBy(1.4);
    else if (event.key === "-") this.zoomBy(1 / 1.4);
    else return;
    event.preventDefault();
  }
}
