// What one stream has been told, kept by applying each update's fields in the protocol's order.
import { computed, signal } from "@preact/signals";
import {
  BodyState,
  ContainerSort,
  EntityType,
  type Condition,
  type Entity,
  type Own,
} from "@proto/entity";
import type { Vec3 } from "@proto/geometry";
import type { Contents, Trade } from "@proto/item";
import {
  Presence,
  type Map as GameMap,
  type QueuePlace,
  type Sheet as CharacterSheet,
  type Update,
} from "@proto/update";
import type { Question } from "@proto/voice";
import type { Welcome } from "@proto/welcome";

import { Figure } from "../stage/figure";
import { rectOf } from "../stage/geometry";
import { Sheet } from "../stage/sheet";
import { hindranceOf, shownName } from "../world/entities";
import { namesOf } from "./names";

export type Position = Pick<Vec3, "x" | "y" | "z">;

/** No entity has this handle, so the stage has the character under it. */
const ownHandle = 0;

export function positionOf({ xCm, yCm, zCm }: Entity): Position {
  return { x: xCm / 100, y: yCm / 100, z: zCm / 100 };
}

export function isAlive({ condition }: { condition?: Condition }): boolean {
  return condition !== undefined && condition.state !== BodyState.DEAD;
}

export class Picture {
  readonly welcome;
  readonly names;
  readonly tick = signal(0n);
  readonly timeMs = signal(0n);
  readonly tempoPercent = signal(100);
  readonly presence = signal(Presence.BETWEEN_SECTORS);
  readonly queue = signal<QueuePlace>();
  readonly map = signal<GameMap>();
  readonly own = signal<Own>();
  readonly sheet = signal<CharacterSheet>();
  readonly contents = signal<Contents>();
  readonly trade = signal<Trade>();
  readonly questions = signal<Question[]>([]);
  /** By handle. They change in place, so a component reads them through `watched`. */
  readonly entities = new Map<number, Entity>();
  /** The present map, for the stage. */
  readonly scene = signal<Sheet>();
  private readonly beat = signal({ at: -Infinity, picture: this });

  constructor(welcome: Welcome) {
    this.welcome = signal(welcome);
    this.names = computed(() => namesOf(this.welcome.value));
  }

  apply(update: Update, now: number): void {
    if (update.welcome) this.welcome.value = update.welcome;
    this.tick.value = update.tick;
    this.timeMs.value = update.timeMs;
    this.tempoPercent.value = update.tempoPercent || 100;
    this.presence.value = update.presence;
    this.queue.value = update.queue;
    if (update.map) {
      this.entities.clear();
      this.map.value = update.map;
      this.scene.value = new Sheet(update.map.name, rectOf(update.map.bounds));
    }
    if (update.own) this.takeOwn(update.own, now);
    this.takeEntities(update, now);
    if (now - this.beat.value.at > 150) this.beat.value = { at: now, picture: this };
    if (update.sheet) this.sheet.value = update.sheet;
    if (update.contents) this.contents.value = update.contents.closed ? undefined : update.contents;
    if (update.trade) this.trade.value = update.trade;
    if (update.questions.length + update.closedQuestions.length > 0) {
      this.questions.value = [...this.questions.value, ...update.questions].filter(
        (question) => !update.closedQuestions.some(({ number }) => number === question.number),
      );
    }
  }

  /** Has the component that calls it rendered again, a few times a second. */
  watched(): this {
    return this.beat.value.picture;
  }

  find(id: bigint): Entity | undefined {
    if (id === 0n) return undefined;
    for (const entity of this.entities.values()) if (entity.id === id) return entity;
    return undefined;
  }

  /** Of the character, or of anybody in view. */
  nameFor(id: bigint): string | undefined {
    const { characterId, characterName } = this.welcome.value;
    const entity = this.find(id);
    return id === characterId ? characterName : entity && shownName(entity);
  }

  distanceTo({ x, y, z }: Position): number {
    const here = this.own.peek()?.position;
    return here ? Math.hypot(x - here.x, y - here.y, z - here.z) : Infinity;
  }

  /** Real time, at the sector's present tempo. */
  secondsUntil(tick: bigint): number {
    const rate = (this.welcome.value.ticksPerSecond * this.tempoPercent.value) / 100;
    return Math.max(0, Number(tick - this.tick.value) / rate);
  }

  private takeOwn(own: Own, now: number): void {
    this.own.value = own;
    const figures = this.scene.value?.figures;
    const { characterId, characterName } = this.welcome.value;
    const figure =
      figures?.get(ownHandle) ?? new Figure(characterId, EntityType.PLAYER, characterName);
    figures?.set(ownHandle, figure);
    if (own.position) this.draw(figure, own.position, own.condition, now);
    if (own.facing) figure.heading = (Math.atan2(own.facing.x, own.facing.z) * 128) / Math.PI;
    figure.fighting = own.inCombat;
    figure.hidden = own.hidden;
  }

  private takeEntities({ gone, appeared, moves, changed }: Update, now: number): void {
    const figures = this.scene.value?.figures;
    const touch = (handle: number, change?: (entity: Entity) => void) => {
      const entity = this.entities.get(handle);
      const figure = figures?.get(handle);
      if (!entity || !figure) return;
      change?.(entity);
      figure.heading = entity.heading;
      figure.minor = entity.containerSort === ContainerSort.CHEST;
      this.draw(figure, positionOf(entity), entity.condition, now);
    };
    for (const handle of gone) {
      this.entities.delete(handle);
      figures?.delete(handle);
    }
    for (const entity of appeared) {
      this.entities.set(entity.handle, entity);
      figures?.set(entity.handle, new Figure(entity.id, entity.type, shownName(entity)));
      touch(entity.handle);
    }
    moves?.handles.forEach((handle, at) =>
      touch(handle, (entity) => {
        entity.xCm += moves.offsetsCm[3 * at] ?? 0;
        entity.yCm += moves.offsetsCm[3 * at + 1] ?? 0;
        entity.zCm += moves.offsetsCm[3 * at + 2] ?? 0;
        entity.heading = moves.headings[at] ?? 0;
      }),
    );
    for (const { handle, condition } of changed) {
      touch(handle, (entity) => (entity.condition = condition));
    }
  }

  private draw(figure: Figure, { x, z }: Position, condition: Condition | undefined, now: number) {
    figure.moveTo(x, z, now, (this.map.value?.viewM ?? 0) / 4);
    if (!condition) return;
    const { skills, intentions, activities } = this.names.value;
    figure.health = condition.health / Math.max(1, condition.fullHealth);
    figure.dead = !isAlive({ condition });
    figure.fighting = condition.targetId !== 0n;
    figure.caption =
      hindranceOf(condition.state) ||
      skills.word(condition.castingSkillId) ||
      intentions.word(condition.intentionId) ||
      activities.word(condition.activityId);
  }
}
