import { EntityType } from "@proto/entity";

/** An entity as it is drawn. It glides toward where it was last said to be. */
export class Figure {
  x = 0;
  z = 0;
  /** In 256ths of a turn: 0 faces +z and 64 faces +x. */
  heading = 0;
  /** The share of full. */
  health = 1;
  near = true;
  dead = false;
  fighting = false;
  hidden = false;
  /** It is one of many alike, such as a chest, and is drawn faintly and unnamed. */
  minor = false;
  /** A word under its name. */
  caption = "";

  private fromX = 0;
  private fromZ = 0;
  private toX = 0;
  private toZ = 0;
  private began = -Infinity;
  private lasts = 1;

  constructor(
    readonly id: bigint,
    readonly type: EntityType,
    readonly name: string,
    readonly title = "",
  ) {}

  get isBody(): boolean {
    return this.type !== EntityType.CONTAINER;
  }

  /**
   * The glide is a little longer than the wait for this news was, so that the next comes before it
   * ends. The first position, and one more than `leapM` away, is taken at once.
   */
  moveTo(x: number, z: number, now: number, leapM: number): void {
    const known = this.began !== -Infinity;
    if (known && x === this.toX && z === this.toZ) return;
    this.advance(now);
    const leaps = !known || Math.hypot(x - this.toX, z - this.toZ) > leapM;
    this.fromX = this.x = leaps ? x : this.x;
    this.fromZ = this.z = leaps ? z : this.z;
    this.toX = x;
    this.toZ = z;
    this.lasts = 1.4 * Math.min(Math.max(now - this.began, 50), 250);
    this.began = now;
  }

  /** Says whether it is still on its way. */
  advance(now: number): boolean {
    const share = Math.min(1, Math.max(0, (now - this.began) / this.lasts));
    this.x = this.fromX + (this.toX - this.fromX) * share;
    this.z = this.fromZ + (this.toZ - this.fromZ) * share;
    return share < 1;
  }
}
