import { EntityType } from "@proto/entity";
import { EntityForm, type EntitySummary } from "@proto/inspect_entity";

import { ActButton } from "../acts/act_dialog";
import { entityActs, playerActs, worldActs } from "../acts/catalogue";
import { href } from "../app/route";
import { Badge } from "../ui/layout";
import { capitalised, spaced, wordOf } from "../ui/text";
import { hindranceOf, isDead, isNear, shownName, sortOf } from "../world/entities";
import { PlaceLink } from "../world/links";

export function StateBadges({ entity }: { entity: EntitySummary }) {
  const hindrance = hindranceOf(entity.state);
  return (
    <>
      <Badge tone={isNear(entity) ? "info" : "plain"}>{wordOf(EntityForm, entity.form)}</Badge>{" "}
      {isDead(entity) && <Badge tone="bad">dead</Badge>}
      {entity.inCombat && <Badge tone="bad">in combat</Badge>}
      {hindrance !== "" && <Badge tone="warn">{hindrance}</Badge>}
    </>
  );
}

export function Identity({ entity }: { entity: EntitySummary }) {
  const { id, level, place, map } = entity;
  return (
    <div class="grow">
      <div class="row">
        <h1>
          <bdi>{shownName(entity)}</bdi>
        </h1>
        <StateBadges entity={entity} />
      </div>
      <p class="muted">
        {capitalised(sortOf(entity))}
        {level > 0 && `, level ${level}`}
        {place !== "" && (
          <>
            , at <PlaceLink place={place} />
          </>
        )}
        , in <a href={href("map", { map, id })}>{spaced(map)}</a>
      </p>
    </div>
  );
}

/** The acts that suit an entity. With `few`, only those of life and death. */
export function EntityActs({ entity, few }: { entity: EntitySummary; few?: boolean }) {
  const { id, type } = entity;
  const given = { subject_id: id };
  const [player, person] = [type === EntityType.PLAYER, type === EntityType.PERSON];
  if (type === EntityType.CONTAINER) return null;
  if (isDead(entity)) return person ? null : <ActButton act={entityActs.revive} given={given} />;
  const thinks = !player && isNear(entity);
  return (
    <>
      {!few && thinks && <ActButton act={entityActs.signal} given={given} />}
      {!few && thinks && <ActButton act={entityActs.interrupt} given={given} />}
      {!few && !player && (
        <ActButton act={entityActs.attachScenario} given={given}>
          Scenario
        </ActButton>
      )}
      {!few && person && (
        <ActButton act={worldActs.assignRole} given={{ person_id: id }}>
          Role
        </ActButton>
      )}
      {!few && player && <ActButton act={playerActs.grant} given={{ player_id: id }} />}
      {(player || person) && <ActButton act={entityActs.teleport} given={given} />}
      <ActButton act={entityActs.kill} given={{ victim_id: id }} />
    </>
  );
}
