import { EntityType } from "@proto/entity";
import { EntityForm } from "@proto/inspect_entity";

import { api } from "../api/clients";
import { usePoll } from "../api/poll";
import { href, param } from "../app/route";
import { ChoiceFilter, TextFilter, useTextFilter } from "../ui/filters";
import { Panel } from "../ui/layout";
import { Loaded } from "../ui/states";
import { Pager, Table, usePaging } from "../ui/table";
import { spaced, wordOf } from "../ui/text";
import { shownName, sortOf } from "../world/entities";
import { PlaceLink, Who } from "../world/links";
import { world } from "../world/world";
import { StateBadges } from "./identity";

function choicesOf(names: Record<number, string>, values: number[]) {
  return values.map((value) => [String(value), wordOf(names, value)] as const);
}

const { PLAYER, PERSON, MONSTER, MINION, CONTAINER } = EntityType;

/** The inspector, before anybody is chosen. */
export function Finder() {
  const name = useTextFilter("name");
  const [sector, kind, role] = [param("sector"), param("kind"), param("role")];
  const [type, form] = [Number(param("type")) || 0, Number(param("form")) || 0];
  const paging = usePaging([name, sector, kind, role, type, form].join("\n"));
  const { pageToken } = paging;
  const found = usePoll(
    (options) =>
      api.inspect.findEntities({ name, sector, kind, role, type, form, pageToken }, options),
    [name, sector, kind, role, type, form, pageToken],
    3000,
  );
  return (
    <div class="page">
      <div class="row">
        <TextFilter name="name" label="Name" />
        <ChoiceFilter
          name="type"
          all="Every type"
          choices={choicesOf(EntityType, [PLAYER, PERSON, MONSTER, MINION, CONTAINER])}
        />
        <ChoiceFilter name="sector" all="Every sector" choices={world().sectors} />
        <ChoiceFilter
          name="kind"
          all="Every kind"
          choices={world().kinds.map((each) => each.name)}
        />
        <ChoiceFilter name="role" all="Every role" choices={world().roles} />
        <ChoiceFilter
          name="form"
          all="Near or far"
          choices={choicesOf(EntityForm, [EntityForm.NEAR, EntityForm.FAR, EntityForm.OFFLINE])}
        />
      </div>
      <Panel title="Choose somebody to inspect">
        <Loaded from={found}>
          {({ entities, nextPageToken, total, absentSectors }) => (
            <>
              {absentSectors.length > 0 && (
                <small>Not running just now: {absentSectors.join(", ")}</small>
              )}
              <Table
                rows={entities}
                keyOf={({ id }) => id}
                empty="Nobody matches."
                columns={[
                  {
                    title: "Name",
                    cell: (row) => <Who of={{ id: row.id, name: shownName(row) }} />,
                  },
                  { title: "Is", cell: sortOf },
                  { title: "State", cell: (row) => <StateBadges entity={row} /> },
                  {
                    title: "Map",
                    cell: ({ map, id }) => <a href={href("map", { map, id })}>{spaced(map)}</a>,
                  },
                  { title: "Place", cell: ({ place }) => <PlaceLink place={place} /> },
                  { title: "Doing", cell: ({ activity }) => spaced(activity) },
                  { title: "Roles", cell: ({ roles }) => spaced(roles.join(", ")) },
                ]}
              />
              <Pager paging={paging} next={nextPageToken} total={total} />
            </>
          )}
        </Loaded>
      </Panel>
    </div>
  );
}
