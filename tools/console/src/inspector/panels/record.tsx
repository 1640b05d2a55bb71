// What an entity has, near or far.
import { EntityType } from "@proto/entity";
import type { ShownValue } from "@proto/inspect_entity";

import { href } from "../../app/route";
import { Badge, Facts, Panel } from "../../ui/layout";
import { Empty } from "../../ui/states";
import { capitalised, number, spaced } from "../../ui/text";
import { isNear } from "../../world/entities";
import { RoleLink } from "../../world/links";
import type { Subject } from "../subject";

export function Values({ of }: { of: ShownValue[] }) {
  return <Facts of={of.map(({ name, value }) => [name, <code key={name}>{value}</code>])} />;
}

export function Stats({ details }: Subject) {
  const stats = details.stats.filter(({ value }) => parseFloat(value) !== 0);
  if (stats.length === 0) return null;
  return (
    <Panel title="Stats">
      <Facts of={stats.map(({ name, value }) => [capitalised(spaced(name)), value])} />
    </Panel>
  );
}

export function Roles({ details: { roles } }: Subject) {
  if (roles.length === 0) return null;
  return (
    <Panel title="Roles">
      <ul>
        {roles.map(({ name, postId, arrived, onShift }) => (
          <li key={name} class="row">
            <span class="grow">
              <RoleLink role={name} />
            </span>
            {postId === 0n ? (
              <small>member</small>
            ) : !arrived ? (
              <Badge tone="warn">on the way</Badge>
            ) : (
              <small>{onShift ? "on shift" : "off shift"}</small>
            )}
          </li>
        ))}
      </ul>
    </Panel>
  );
}

export function Belongings({ entity, details: { belongings } }: Subject) {
  if (entity.type === EntityType.MONSTER || entity.type === EntityType.MINION) return null;
  return (
    <Panel
      title="Belongings"
      tools={<a href={href("society/items", { holder: entity.id })}>History</a>}
    >
      {belongings.length === 0 && <Empty>None.</Empty>}
      {entity.type === EntityType.PERSON && !isNear(entity) && (
        <small>A far person takes up their roles' items when they wake.</small>
      )}
      <Facts
        of={belongings.map(({ item, count, worn }) => [
          capitalised(spaced(item)),
          `${number(count)}${worn ? ", worn" : ""}`,
        ])}
      />
    </Panel>
  );
}

export function Scenarios({ details: { scenarios } }: Subject) {
  if (scenarios.length === 0) return null;
  return (
    <Panel title="Scenarios">
      {scenarios.map(({ name, attached, durable }) => (
        <div key={name}>
          <a href={href("cluster/scenarios", { scenario: name })}>{spaced(name)}</a>{" "}
          {attached && <Badge>attached</Badge>}
          <Values of={durable} />
        </div>
      ))}
    </Panel>
  );
}
