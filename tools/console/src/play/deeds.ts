// What the player can set out to do. Clicks, keys and buttons all come here.
import { EntityType, type Entity } from "@proto/entity";
import type { Inquiry } from "@proto/quest";
import type { Portal } from "@proto/update";
import type { Skill } from "@proto/welcome";

import type { Playing } from "./game";
import type { Action } from "./link/link";
import { isAlive, positionOf, type Picture } from "./picture";
import type { Goal } from "./pursuit";

/** A role's usual reach, for a kind that sets none. */
const usualTalkM = 6;

export function skillsOf({ welcome, names }: Picture): Skill[] {
  const skills = welcome.value.skillIds.flatMap((id) => names.value.skills.get(id) ?? []);
  return skills.filter(({ triggered }) => !triggered);
}

export function isMonster({ type }: Entity): boolean {
  return type === EntityType.MONSTER || type === EntityType.MINION;
}

export function nearestFirst(picture: Picture): { entity: Entity; distanceM: number }[] {
  return [...picture.entities.values()]
    .filter((entity) => isAlive(entity) || entity.type === EntityType.CONTAINER)
    .map((entity) => ({ entity, distanceM: picture.distanceTo(positionOf(entity)) }))
    .sort((a, b) => a.distanceM - b.distanceM);
}

function goalAt({ game, picture }: Playing, id: bigint, reachM: number, action: Action): Goal {
  return {
    reachM,
    act: () => game.attempt(action),
    where() {
      const entity = picture.find(id);
      return entity && (isAlive(entity) || !entity.condition) ? positionOf(entity) : undefined;
    },
  };
}

/** A hostile skill is followed by basic attacks, for as long as the target lives. */
function skillGoal(playing: Playing, skill: Skill, targetId: bigint): Goal {
  const { picture } = playing;
  const [basic] = skillsOf(picture);
  const action: Action = { case: "useSkill", value: { skillId: skill.id, targetId } };
  return {
    ...goalAt(playing, targetId, skill.rangeM, action),
    ready: () => !picture.own.peek()?.cooldowns.some(({ skillId }) => skillId === skill.id),
    next: () => (skill.hostile && basic ? skillGoal(playing, basic, targetId) : undefined),
  };
}

export function cast(playing: Playing, skill: Skill): void {
  const { game, picture } = playing;
  const target = picture.find(game.targetId.peek());
  const suits =
    target && isAlive(target) && !skill.selfOnly && (skill.hostile || !isMonster(target));
  if (suits) game.pursue(skillGoal(playing, skill, target.id));
  else if (skill.hostile && !skill.selfOnly)
    game.journal.add({ sort: "refusal", text: "Choose a target first" });
  else void game.command({ case: "useSkill", value: { skillId: skill.id } });
}

export function attack(playing: Playing, targetId: bigint): void {
  const [basic] = skillsOf(playing.picture);
  playing.game.targetId.value = targetId;
  if (basic) playing.game.pursue(skillGoal(playing, basic, targetId));
}

function address(playing: Playing, { id, condition }: Entity, action: Action): void {
  const reachM = playing.picture.names.peek().kinds.get(condition?.kindId ?? 0)?.talkM ?? 0;
  playing.game.pursue(goalAt(playing, id, reachM || usualTalkM, action));
}

export function talk(playing: Playing, entity: Entity): void {
  address(playing, entity, { case: "talk", value: { to: { case: "targetId", value: entity.id } } });
}

export function inquire(playing: Playing, person: Entity, about: Inquiry, timeMs: bigint): void {
  address(playing, person, { case: "inquire", value: { targetId: person.id, about, timeMs } });
}

export function open(playing: Playing, containerId: bigint): void {
  const reachM = playing.picture.welcome.peek().limits?.containerReachM ?? 0;
  playing.game.pursue(
    goalAt(playing, containerId, reachM, { case: "open", value: { containerId } }),
  );
}

export function proposeTrade(playing: Playing, partnerId: bigint): void {
  const reachM = playing.picture.welcome.peek().limits?.tradeReachM ?? 0;
  playing.game.pursue(
    goalAt(playing, partnerId, reachM, { case: "proposeTrade", value: { partnerId } }),
  );
}

export function pass({ game }: Playing, { id, entry, reachM }: Portal): void {
  const act = () => game.attempt({ case: "usePortal", value: { portalId: id } });
  game.pursue({ where: () => entry, reachM, act });
}

/** Whom an entity is fighting, unless that is the character. */
export function foeOf(picture: Picture, id: bigint): Entity | undefined {
  const entity = picture.find(id);
  const foe =
    entity && isAlive(entity) ? picture.find(entity.condition?.targetId ?? 0n) : undefined;
  return foe && isAlive(foe) ? foe : undefined;
}

/** What a click means. */
export function interact(playing: Playing, entity: Entity): void {
  playing.game.targetId.value = entity.id;
  if (entity.type === EntityType.CONTAINER) open(playing, entity.id);
  else if (isMonster(entity)) attack(playing, entity.id);
  else if (entity.type === EntityType.PERSON) talk(playing, entity);
}
