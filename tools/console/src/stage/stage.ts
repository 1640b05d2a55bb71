// The canvas that Map and Play share. It draws sheets through a list of painters, on two layers: one
// for what stands still, and one for each frame. Nothing here passes through the UI library.
import type { MapPortal } from "@proto/inspect_world";
import Konva from "konva/lib/Core";

import { Brush, type Painter } from "./brush";
import { Camera } from "./camera";
import { Captions } from "./captions";
import type { Figure } from "./figure";
import { contains, grown, moved, overlap, rectOf, type Point, type Rect } from "./geometry";
import { radiusAt } from "./painters/figures";
import type { Sheet } from "./sheet";

Konva.autoDrawEnabled = false;

/** While nothing moves, a few frames a second show the rest, and spare the battery. */
const restingFrameMs = 100;

/** What lies under the pointer. */
export interface Hit {
  sheet: Sheet;
  point: Point;
  figure?: Figure;
  portal?: MapPortal;
}

export class Stage {
  readonly camera: Camera;
  sheets: Sheet[] = [];
  selectedId = 0n;
  /** The camera keeps this entity in the middle. */
  followedId = 0n;
  onClick?: (hit: Hit | undefined) => void;

  private painters: Painter[] = [];
  private readonly canvases;
  private readonly still = this.layer(true);
  private readonly live = this.layer(false);
  private readonly captions = new Captions(this.live);
  private stale = true;
  private pointer?: MouseEvent;
  private hovered?: Figure;
  private frame = 0;
  private drawnAt = 0;

  constructor(
    private readonly host: HTMLDivElement,
    pans: boolean,
  ) {
    this.camera = new Camera(host, { scales: [1e-5, 90], pans });
    this.camera.onChange = () => (this.stale = true);
    this.canvases = new Konva.Stage({ container: host, listening: false });
    this.canvases.add(this.still, this.live);
    host.onclick = (event) => this.onClick?.(this.hitBy(event));
    host.onmousemove = (event) => (this.pointer = event);
    host.onmouseleave = () => (this.pointer = undefined);
    void document.fonts.ready.then(() => (this.stale = true));
    this.frame = requestAnimationFrame(this.drawFrame);
  }

  show(sheets: Sheet[], painters: Painter[]): void {
    this.sheets = sheets;
    this.painters = painters;
    this.stale = true;
  }

  /** The part of a sheet that is on the screen, in its own metres. */
  visiblePart(sheet: Sheet): Rect | undefined {
    return overlap(this.windowOn(sheet), sheet.bounds);
  }

  destroy(): void {
    cancelAnimationFrame(this.frame);
    this.camera.destroy();
    this.canvases.destroy();
  }

  private windowOn({ offset }: Sheet): Rect {
    return moved(this.camera.visible, { x: -offset.x, z: -offset.z });
  }

  private readonly drawFrame = () => {
    this.frame = requestAnimationFrame(this.drawFrame);
    const now = performance.now();
    const { camera, canvases } = this;
    if (camera.width === 0 || camera.height === 0) return;
    let moving = false;
    for (const sheet of this.sheets) {
      moving = sheet.advance(now) || moving;
      const followed = sheet.find(this.followedId);
      if (followed) camera.lookAt(moved({ x: followed.x, z: followed.z }, sheet.offset));
    }
    if (!moving && !this.stale && now - this.drawnAt < restingFrameMs) return;
    this.drawnAt = now;
    if (canvases.width() !== camera.width || canvases.height() !== camera.height) {
      canvases.size({ width: camera.width, height: camera.height });
    }
    const hit = this.pointer && this.hitBy(this.pointer);
    this.hovered = hit?.figure;
    this.host.classList.toggle("pointing", Boolean(hit?.figure ?? hit?.portal));
    this.captions.update(this.sheets, camera, now);
    if (this.stale) this.still.drawScene();
    this.stale = false;
    this.live.drawScene();
  };

  private layer(still: boolean) {
    const shape = new Konva.Shape({ sceneFunc: (context) => this.paint(context._context, still) });
    return new Konva.Layer({ listening: false }).add(shape);
  }

  private paint(context: CanvasRenderingContext2D, still: boolean): void {
    const { transform, scale } = this.camera;
    for (const sheet of this.sheets) {
      const visible = grown(this.windowOn(sheet), 40 / scale);
      if (!overlap(visible, sheet.bounds)) continue;
      const origin = { x: transform.applyX(sheet.offset.x), y: transform.applyY(sheet.offset.z) };
      const brush = new Brush(context, scale, origin, visible);
      brush.selected = sheet.find(this.selectedId);
      brush.hovered = this.hovered;
      for (const painter of this.painters) {
        if ((painter.still ?? false) === still) painter.paint(brush, sheet);
      }
    }
  }

  private hitBy({ offsetX, offsetY }: MouseEvent): Hit | undefined {
    const { scale } = this.camera;
    const at = this.camera.at(offsetX, offsetY);
    const sheet = this.sheets.find(({ onStage }) => contains(grown(onStage, 8 / scale), at));
    if (!sheet) return undefined;
    const point = { x: at.x - sheet.offset.x, z: at.z - sheet.offset.z };

    let figure: Figure | undefined;
    let least = ((radiusAt(scale, sheet) + 6) / scale) ** 2;
    for (const each of sheet.figures.values()) {
      // Loot lies under a corpse, and a shop may lie under the player. A click means those.
      const yields = each.dead || each.id === this.followedId;
      const away = (each.x - point.x) ** 2 + (each.z - point.z) ** 2 + (yields ? 0.01 : 0);
      if (away < least) [figure, least] = [each, away];
    }
    const portal = sheet.ground?.map.portals.find(({ region }) =>
      contains(grown(rectOf(region), 7 / scale), point),
    );
    return { sheet, point, figure, portal };
  }
}
