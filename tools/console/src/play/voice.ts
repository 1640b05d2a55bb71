import type { Line } from "@proto/voice";

const mostWaiting = 8;

/** Plays lines one after another, unless one cuts in. */
export class Voice {
  private waiting: Line[] = [];
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly play: (line: Line) => void) {}

  hear(line: Line): void {
    this.waiting = (line.cutsIn ? [line, ...this.waiting] : [...this.waiting, line]).slice(
      0,
      mostWaiting,
    );
    if (line.cutsIn || this.timer === undefined) this.next();
  }

  /** Their speakers have been left behind. */
  hush(): void {
    this.waiting = [];
    this.next();
  }

  private next(): void {
    clearTimeout(this.timer);
    const line = this.waiting.shift();
    this.timer = line && setTimeout(() => this.next(), line.durationMs);
    if (line) this.play(line);
  }
}
