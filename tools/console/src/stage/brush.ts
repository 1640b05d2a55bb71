import { palette } from "../ui/palette";
import type { Figure } from "./figure";
import type { Point, Rect } from "./geometry";
import type { Sheet } from "./sheet";

/** Draws one thing about a sheet. Painters run in the order of their list. */
export interface Painter {
  /** It draws what changes only with the camera or the ground, and so runs only then. */
  still?: boolean;
  paint(brush: Brush, sheet: Sheet): void;
}

export interface Ink {
  fill?: string;
  stroke?: string;
  /** In pixels, like the dashes. */
  width?: number;
  dash?: number[];
}

export interface Lettering {
  colour: string;
  size?: number;
  weight?: number;
  align?: CanvasTextAlign;
  /** It is written even over another label. */
  always?: boolean;
}

/** Takes a sheet's metres, and draws in pixels, so that lines and text keep their size. */
export class Brush {
  selected?: Figure;
  hovered?: Figure;
  private readonly labels: [left: number, right: number, y: number][] = [];

  constructor(
    readonly context: CanvasRenderingContext2D,
    /** Pixels to a metre. */
    readonly scale: number,
    private readonly originPx: { x: number; y: number },
    /** The part of the sheet's plane that is on the screen. */
    readonly visible: Rect,
  ) {}

  x(metres: number): number {
    return this.originPx.x + metres * this.scale;
  }

  y(metres: number): number {
    return this.originPx.y + metres * this.scale;
  }

  /** Draws all the shapes that `trace` adds in one stroke, which is far cheaper than one each. */
  draw(ink: Ink, trace: () => void): void {
    const { context } = this;
    context.beginPath();
    trace();
    if (ink.fill) {
      context.fillStyle = ink.fill;
      context.fill();
    }
    if (ink.stroke) {
      context.strokeStyle = ink.stroke;
      context.lineWidth = ink.width ?? 1;
      if (ink.dash) context.setLineDash(ink.dash);
      context.stroke();
      if (ink.dash) context.setLineDash([]);
    }
  }

  rect({ x, z, width, depth }: Rect, cornerPx = 0): void {
    this.context.roundRect(this.x(x), this.y(z), width * this.scale, depth * this.scale, cornerPx);
  }

  circle({ x, z }: Point, radiusPx: number): void {
    this.context.moveTo(this.x(x) + radiusPx, this.y(z));
    this.context.arc(this.x(x), this.y(z), radiusPx, 0, 2 * Math.PI);
  }

  line(points: readonly Point[]): void {
    points.forEach(({ x, z }, at) => {
      if (at === 0) this.context.moveTo(this.x(x), this.y(z));
      else this.context.lineTo(this.x(x), this.y(z));
    });
  }

  polygon(points: readonly Point[]): void {
    this.line(points);
    this.context.closePath();
  }

  /** Writes `downPx` below a point, unless an earlier label is there. Says whether it did. */
  label(text: string, at: Point, downPx: number, lettering: Lettering): boolean {
    const { colour, size = 11, weight = 500, align = "center" } = lettering;
    const { context } = this;
    const x = this.x(at.x);
    const y = this.y(at.z) + downPx;
    const width = text.length * size * 0.56;
    const left = align === "center" ? x - width / 2 : x;
    const crowded = this.labels.some(
      ([from, to, level]) => from < left + width && to > left && Math.abs(level - y) < 12,
    );
    if (crowded && !lettering.always) return false;
    this.labels.push([left, left + width, y]);
    context.font = `${weight} ${size}px ${palette.font}`;
    context.textAlign = align;
    context.textBaseline = "middle";
    context.lineJoin = "round";
    context.lineWidth = 3;
    context.strokeStyle = `${palette.background}b0`;
    context.strokeText(text, x, y);
    context.fillStyle = colour;
    context.fillText(text, x, y);
    return true;
  }
}
