import { ContainerSort, EntityType, type Entity } from "@proto/entity";
import { Brain, X } from "lucide-preact";

import { href } from "../../app/route";
import { Button, IconButton } from "../../ui/controls";
import { Panel } from "../../ui/layout";
import { wordOf } from "../../ui/text";
import { shownName } from "../../world/entities";
import { attack, foeOf, isMonster, open, proposeTrade, talk } from "../deeds";
import type { Playing } from "../game";
import { isAlive, positionOf, type Picture } from "../picture";
import { Inquiries } from "./inquiry";
import { Bars } from "./vitals";

export function describe({ names }: Picture, entity: Entity): string {
  const { title, condition, containerSort } = entity;
  if (!condition) return wordOf(ContainerSort, containerSort);
  if (isMonster(entity)) return `level ${condition.level}`;
  return title || names.value.kinds.word(condition.kindId);
}

function deedsFor(playing: Playing, entity: Entity): [string, () => unknown][] {
  const { game, picture } = playing;
  const { id, type } = entity;
  if (type === EntityType.CONTAINER) return [["Open", () => open(playing, id)]];
  if (!isAlive(entity)) return [];
  const deeds: [string, () => unknown][] = [];
  const foe = foeOf(picture, id);
  if (foe && !isMonster(entity))
    deeds.push([`Help against ${shownName(foe)}`, () => attack(playing, foe.id)]);
  if (type === EntityType.PLAYER) {
    const player = { player: { case: "id", value: id } } as const;
    deeds.push(["Trade", () => proposeTrade(playing, id)]);
    deeds.push(["Invite", () => game.command({ case: "invite", value: { player } })]);
  } else deeds.push(["Talk", () => talk(playing, entity)]);
  deeds.splice(isMonster(entity) ? 0 : deeds.length, 0, ["Attack", () => attack(playing, id)]);
  return deeds;
}

export function Target(playing: Playing) {
  const { game, picture } = playing;
  const entity = picture.watched().find(game.targetId.value);
  if (!entity) return null;
  const itsTarget = picture.nameFor(entity.condition?.targetId ?? 0n);
  return (
    <Panel
      title={`Target: ${shownName(entity)}`}
      class="vitals"
      tools={
        <IconButton icon={X} label="Clear the target" onClick={() => (game.targetId.value = 0n)} />
      }
    >
      {entity.condition && <Bars condition={entity.condition} picture={picture} />}
      <small>
        {describe(picture, entity)}, {picture.distanceTo(positionOf(entity)).toFixed(0)} m away
        {itsTarget !== undefined && `, fighting ${itsTarget}`}
      </small>
      <div class="row">
        {deedsFor(playing, entity).map(([label, deed]) => (
          <Button key={label} small onClick={deed}>
            {label}
          </Button>
        ))}
        <a class="button small quiet" href={href("inspector", { id: entity.id })}>
          <Brain size={13} /> Inspect
        </a>
      </div>
      {picture.welcome.value.takesInquiries &&
        entity.type === EntityType.PERSON &&
        isAlive(entity) && <Inquiries person={entity} {...playing} />}
    </Panel>
  );
}
