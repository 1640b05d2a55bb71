import { BodyState, EntityType } from "@proto/entity";

import { Badge, Facts, Meter, Panel } from "../../ui/layout";
import { spaced, wordOf } from "../../ui/text";
import { PlaceLink, When, Who } from "../../world/links";
import { ticksAsTime } from "../../world/world";
import type { Subject } from "../subject";

export function Vitals({ entity, details }: Subject) {
  if (entity.type === EntityType.CONTAINER) return null;
  const { health, fullHealth, state, activity } = entity;
  const { body, errandPlace, home, respawnAtMs, wantedUntilMs } = details;
  const stat = (name: string) => Number(details.stats.find((each) => each.name === name)?.value);
  const leash = body?.leash;
  const bound = leash && (leash.place ? spaced(leash.place) : `${leash.radiusM.toFixed(0)} m`);
  return (
    <Panel title="Now">
      <Meter
        label="Health"
        value={health}
        most={fullHealth}
        tone={health < 0.35 * fullHealth ? "bad" : "good"}
      />
      {body && stat("shield") > 0 && (
        <Meter label="Shield" value={body.shield} most={stat("shield")} tone="info" />
      )}
      {body && stat("energy") > 0 && (
        <Meter label="Energy" value={body.energy} most={stat("energy")} tone="warn" />
      )}
      {body && body.statuses.length > 0 && (
        <div class="row">
          {body.statuses.map(({ name, stacks, ticksLeft, harmful }, at) => (
            <Badge key={at} tone={harmful ? "bad" : "good"}>
              {spaced(name)}
              {stacks > 1 && ` ×${stacks}`} {ticksLeft > 0n && ticksAsTime(ticksLeft)}
            </Badge>
          ))}
        </div>
      )}
      <Facts
        of={[
          ["State", [wordOf(BodyState, state), spaced(body?.casting ?? "")].join(" ")],
          ["Activity", spaced(activity)],
          ["Intention", spaced(body?.intention ?? "")],
          ["Target", body?.target && <Who of={body.target} />],
          ["Last refused", body?.refusal],
          ["Due at", errandPlace && <PlaceLink place={errandPlace} />],
          ["Home", home && <PlaceLink place={home} />],
          [
            "Leash",
            leash && leash.pastM > 0
              ? `${bound ?? ""}, and ${leash.pastM.toFixed(1)} m past it`
              : bound,
          ],
          ["Faction", spaced(details.faction)],
          ["Respawns", respawnAtMs > 0n && <When ms={respawnAtMs} />],
          ["Wanted until", wantedUntilMs > 0n && <When ms={wantedUntilMs} />],
        ]}
      />
    </Panel>
  );
}
