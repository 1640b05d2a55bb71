// A command works only within its reach, and once. This walks up to something, and then acts on it.
import { BodyState } from "@proto/entity";
import { RefusalReason, type Refusal } from "@proto/refusal";
import { Presence } from "@proto/update";

import type { Action, Answer } from "./link/link";
import { isAlive, type Picture, type Position } from "./picture";

export interface Goal {
  /** Nothing once it has gone, which ends the pursuit. */
  where(): Position | undefined;
  reachM: number;
  /** While this is false, the character waits within reach. */
  ready?(): boolean;
  act(): Promise<Answer>;
  /** What to go on to once the act is accepted. */
  next?(): Goal | undefined;
}

const tooFar = [RefusalReason.OUT_OF_RANGE, RefusalReason.OUT_OF_SIGHT];
const tooEarly = [RefusalReason.ON_COOLDOWN, RefusalReason.BUSY, RefusalReason.CONTROLLED];
/** A step would break a cast off, and time spent off its feet is no stall. */
const waitsOut: (BodyState | undefined)[] = [
  BodyState.CASTING,
  BodyState.STAGGERED,
  BodyState.DOWN,
];
const pauseMs = 300;
const leastReachM = 0.5;
/** Runs that ended no closer, before it gives up. */
const mostStalls = 6;

export class Pursuit {
  private goal?: Goal;
  private reachM = 0;
  private stalls = 0;
  private closestM = Infinity;
  private busy = false;
  private notBefore = 0;

  constructor(
    private readonly send: (action: Action) => Promise<Answer>,
    private readonly failed: (why: Pick<Refusal, "explanation">) => void,
  ) {}

  set(goal?: Goal): void {
    this.goal = goal;
    // The target may be moving away while the command travels.
    this.reachM = 0.85 * (goal?.reachM ?? 0);
    this.stalls = this.notBefore = 0;
    this.closestM = Infinity;
  }

  /** After each update. */
  advance(picture: Picture, now: number): void {
    const { goal } = this;
    const own = picture.own.peek();
    if (!goal || !own || this.busy || picture.presence.peek() !== Presence.IN_SECTOR) return;
    const target = goal.where();
    if (!target || !isAlive(own)) this.set();
    if (!target || !this.goal || waitsOut.includes(own.condition?.state)) return;

    const distanceM = picture.distanceTo(target);
    const moving = own.path.length > 0;
    if (distanceM <= this.reachM) {
      if (moving) void this.send({ case: "stop", value: {} });
      if (goal.ready?.() ?? true) this.attempt(goal, moving || now >= this.notBefore, now);
    } else if (now >= this.notBefore) {
      this.stalls = moving || distanceM < this.closestM ? 0 : this.stalls + 1;
      this.closestM = distanceM - 0.1;
      this.approach(goal, target, now);
    }
  }

  private approach(goal: Goal, target: Position, now: number): void {
    if (this.stalls > mostStalls) {
      this.set();
      this.failed({ explanation: "there is no way to get close enough" });
      return;
    }
    this.notBefore = now + pauseMs;
    this.await(goal, this.send({ case: "moveTo", value: { goal: target } }), (refusal) => {
      if (refusal && !tooEarly.includes(refusal.reason)) this.giveUp(refusal);
    });
  }

  private attempt(goal: Goal, due: boolean, now: number): void {
    if (!due) return;
    this.await(goal, goal.act(), (refusal) => {
      if (!refusal) this.set(goal.next?.());
      else if (tooFar.includes(refusal.reason) && this.reachM > leastReachM) this.reachM /= 1.6;
      else if (!tooEarly.includes(refusal.reason)) this.giveUp(refusal);
      this.notBefore = now + pauseMs;
    });
  }

  private await(goal: Goal, answer: Promise<Answer>, then: (answer: Answer) => void): void {
    this.busy = true;
    void answer.then((refusal) => {
      this.busy = false;
      if (this.goal === goal) then(refusal);
    });
  }

  private giveUp(refusal: Refusal): void {
    this.set();
    this.failed(refusal);
  }
}
