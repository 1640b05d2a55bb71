import type { WatchMapResponse } from "@proto/inspect_map";

import type { Figure } from "./figure";
import { moved, type Point, type Rect } from "./geometry";
import type { Ground } from "./ground";

/** Words over a figure's head, for a while. */
export interface Caption {
  figure: Figure;
  text: string;
  /** With a colour it is a number that floats away, and with none a speech bubble. */
  colour?: string;
  began: number;
  lasts: number;
}

const mostCaptions = 40;

/** One map on the stage, with all that is known of it. Feeds write it, and painters read it. */
export class Sheet {
  /** Where its origin lies on the stage. */
  offset: Point = { x: 0, z: 0 };
  ground?: Ground;
  /** By the handle that their stream gave them. */
  readonly figures = new Map<number, Figure>();
  captions: Caption[] = [];
  /** The admin stream's latest message, for its cells and overlays. */
  watched?: WatchMapResponse;

  constructor(
    readonly name: string,
    readonly bounds: Rect,
  ) {}

  get onStage(): Rect {
    return moved(this.bounds, this.offset);
  }

  find(id: bigint): Figure | undefined {
    if (id === 0n) return undefined;
    for (const figure of this.figures.values()) if (figure.id === id) return figure;
    return undefined;
  }

  /** It takes the place of what the figure said before. */
  say(figure: Figure, text: string, now: number): void {
    this.captions = this.captions.filter((each) => each.figure !== figure || each.colour);
    this.add({ figure, text, began: now, lasts: Math.min(9000, 3000 + 55 * text.length) });
  }

  float(figure: Figure, text: string, colour: string, now: number): void {
    this.add({ figure, text, colour, began: now, lasts: 1100 });
  }

  /** Says whether anything is in motion. */
  advance(now: number): boolean {
    let moving = false;
    for (const figure of this.figures.values()) moving = figure.advance(now) || moving;
    this.captions = this.captions.filter(({ began, lasts }) => now < began + lasts);
    return moving || this.captions.length > 0;
  }

  private add(caption: Caption): void {
    this.captions = [...this.captions, caption].slice(-mostCaptions);
  }
}
