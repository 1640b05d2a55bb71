import type { Condition } from "@proto/entity";
import { LogOut } from "lucide-preact";

import { IconButton } from "../../ui/controls";
import { Badge, Meter, Panel } from "../../ui/layout";
import { hindranceOf } from "../../world/entities";
import { MapLink } from "../../world/links";
import type { Playing } from "../game";
import type { Picture } from "../picture";

/** Health, shield and statuses: what can be seen of any body. */
export function Bars({ condition, picture }: { condition: Condition; picture: Picture }) {
  const { statuses, skills } = picture.names.value;
  const { health, fullHealth, shield, fullShield, castingSkillId, wantedUntilMs } = condition;
  const badges = condition.statuses.map(({ statusId, stacks, endTick }) => (
    <Badge key={statusId} tone={statuses.get(statusId)?.harmful ? "bad" : "good"}>
      {statuses.word(statusId)}
      {stacks > 1 && ` ×${stacks}`}
      {endTick > 0n && ` ${Math.ceil(picture.secondsUntil(endTick))} s`}
    </Badge>
  ));
  if (castingSkillId !== 0)
    badges.push(<Badge tone="info">casting {skills.word(castingSkillId)}</Badge>);
  const hindrance = hindranceOf(condition.state);
  if (hindrance !== "") badges.push(<Badge tone="warn">{hindrance}</Badge>);
  if (wantedUntilMs > 0n) badges.push(<Badge tone="bad">wanted</Badge>);
  return (
    <>
      <Meter
        label="Health"
        value={health}
        most={fullHealth}
        tone={health < 0.35 * fullHealth ? "bad" : "good"}
      />
      {fullShield > 0 && <Meter label="Shield" value={shield} most={fullShield} tone="info" />}
      {badges.length > 0 && <div class="row">{badges}</div>}
    </>
  );
}

export function Vitals({ game, picture }: Playing) {
  const { characterName, kindId } = picture.welcome.value;
  const { kinds, stats } = picture.names.value;
  const own = picture.own.value;
  const map = picture.map.value;
  const fullEnergy = own?.stats[stats.idOf("energy") - 1] ?? 0;
  return (
    <Panel
      title={characterName}
      class="vitals"
      tools={
        <>
          {own?.inCombat && <Badge tone="bad">in combat</Badge>}
          {own?.hidden && <Badge>hidden</Badge>}
          <IconButton icon={LogOut} label="Leave the world" onClick={() => game.leave()} />
        </>
      }
    >
      {own?.condition && <Bars condition={own.condition} picture={picture} />}
      {own && fullEnergy > 0 && (
        <Meter label="Energy" value={own.energy} most={fullEnergy} tone="warn" />
      )}
      <small class="row">
        <span class="grow">
          Level {picture.sheet.value?.level ?? 1} {kinds.word(kindId)}
        </span>
        {map && own?.position && (
          <span aria-label="Position" role="group">
            <MapLink map={map.name} /> {own.position.x.toFixed(0)}, {own.position.z.toFixed(0)}
          </span>
        )}
      </small>
    </Panel>
  );
}
