// Keeps a stage's sheets alive. Only the maps that are on the screen are fetched and watched.
import { ConnectError } from "@connectrpc/connect";
import { signal } from "@preact/signals";
import { InspectService } from "@proto/inspect_service";

import { watch } from "../api/watch";
import type { Painter } from "../stage/brush";
import type { Rect } from "../stage/geometry";
import { loadGround } from "../stage/ground";
import type { Sheet } from "../stage/sheet";
import type { Stage } from "../stage/stage";
import { mapNamed } from "../world/world";
import { applyFrame } from "./frames";
import type { Overlay } from "./overlays/overlay";

const mostWatched = 8;

export interface Wishes {
  painters: Painter[];
  needs: Set<Overlay["needs"]>;
  focusId: bigint;
  /** The faction whose influence is shown. Empty for all. */
  side: string;
}

export interface Census {
  loading: boolean;
  near: number;
  far: number;
  /** On the screen, and beyond the number that are watched at once. */
  unwatchedMaps: number;
  pinnedMaps: string[];
  truncated: boolean;
  absent: boolean;
  error?: ConnectError;
}

interface Subscription {
  key: string;
  stop: () => void;
  absent?: boolean;
  error?: ConnectError;
}

/** Rounded outward, so that a small pan does not open another stream. */
function coarseBox({ x, z, width, depth }: Rect) {
  const step = 2 ** Math.ceil(Math.log2(Math.max(width, depth) / 4));
  const up = (value: number) => Math.ceil(value / step) * step;
  return { min: { x: -up(-x), z: -up(-z) }, max: { x: up(x + width), z: up(z + depth) } };
}

export class AtlasFeed {
  readonly census = signal<Census>();
  private readonly subscriptions = new Map<Sheet, Subscription>();
  /** Those with more than a message holds, of which only the visible part is watched. */
  private readonly crowded = new Set<Sheet>();
  private readonly timer = setInterval(() => this.review(), 400);
  private stopped = false;
  private wishes: Wishes = { painters: [], needs: new Set(), focusId: 0n, side: "" };

  constructor(
    private readonly stage: Stage,
    private readonly sheets: Sheet[],
  ) {}

  wish(wishes: Wishes): void {
    this.wishes = wishes;
    this.stage.show(this.sheets, wishes.painters);
    this.review();
  }

  stop(): void {
    this.stopped = true;
    clearInterval(this.timer);
    for (const { stop } of this.subscriptions.values()) stop();
    this.subscriptions.clear();
  }

  private review(): void {
    if (this.stopped) return;
    const visible = (document.hidden ? [] : this.sheets)
      .flatMap((sheet) => {
        const part = this.stage.visiblePart(sheet);
        return part ? [{ sheet, part }] : [];
      })
      .sort((a, b) => b.part.width * b.part.depth - a.part.width * a.part.depth);
    const watched = visible.slice(0, mostWatched);
    for (const [sheet, { stop }] of this.subscriptions) {
      if (watched.some((each) => each.sheet === sheet)) continue;
      stop();
      this.subscriptions.delete(sheet);
      sheet.figures.clear();
      sheet.watched = undefined;
    }
    for (const { sheet, part } of watched) this.subscribe(sheet, part);
    this.count(visible.length - watched.length);
  }

  private subscribe(sheet: Sheet, part: Rect): void {
    const { needs, focusId, side } = this.wishes;
    const request = {
      map: sheet.name,
      within: this.crowded.has(sheet) ? coarseBox(part) : undefined,
      paths: needs.has("paths"),
      threat: needs.has("threat"),
      leashes: needs.has("leashes"),
      vision: needs.has("vision"),
      influence: needs.has("influence"),
      side: needs.has("influence") ? side : "",
      reservations: needs.has("reservations"),
      pointQuery: needs.has("pointQuery"),
    };
    const key = JSON.stringify([request, String(focusId), needs.has("navmesh")]);
    if (this.subscriptions.get(sheet)?.key === key) return;
    this.subscriptions.get(sheet)?.stop();

    const leapM = (mapNamed(sheet.name)?.viewM ?? 40) / 4;
    const subscription: Subscription = {
      key,
      stop: watch(
        InspectService.method.watchMap,
        { ...request, focusId },
        {
          message: (frame, first) => {
            if (first || frame.reset) this.fetchGround(sheet, subscription);
            if (frame.truncated || frame.influenceTruncated) this.crowded.add(sheet);
            subscription.absent = frame.absent;
            if (first) subscription.error = undefined;
            applyFrame(sheet, frame, performance.now(), leapM);
          },
          trouble: (error) => (subscription.error = error),
        },
      ),
    };
    this.subscriptions.set(sheet, subscription);
  }

  private fetchGround(sheet: Sheet, subscription: Subscription): void {
    loadGround(sheet.name, this.wishes.needs.has("navmesh")).then(
      (ground) => {
        if (this.subscriptions.get(sheet) !== subscription) return;
        sheet.ground = ground;
        this.stage.show(this.sheets, this.wishes.painters);
      },
      (reason: unknown) => {
        subscription.error = ConnectError.from(reason);
        // The next review opens the stream again, and that asks again.
        subscription.key = "";
      },
    );
  }

  private count(unwatchedMaps: number): void {
    const sheets = [...this.subscriptions.keys()];
    const streams = [...this.subscriptions.values()];
    let [near, far] = [0, 0];
    for (const { figures } of sheets) {
      for (const figure of figures.values()) {
        if (figure.dead || !figure.isBody) continue;
        if (figure.near) near++;
        else far++;
      }
    }
    this.census.value = {
      loading: sheets.some(({ ground, watched }) => !ground || !watched),
      near,
      far,
      unwatchedMaps,
      pinnedMaps: sheets
        .filter(({ watched }) => watched?.pinnedCells.length)
        .map(({ name }) => name),
      truncated: sheets.some(
        ({ watched }) => watched && (watched.truncated || watched.influenceTruncated),
      ),
      absent: streams.some(({ absent }) => absent),
      error: streams.find(({ error }) => error)?.error,
    };
  }
}
