import { api } from "../api/clients";
import { usePoll } from "../api/poll";
import { idParam, param, setParams } from "../app/route";
import { Button } from "../ui/controls";
import { ChoiceFilter, TextFilter, useTextFilter } from "../ui/filters";
import { Badge, Panel } from "../ui/layout";
import { Loaded } from "../ui/states";
import { Pager, Table, usePaging } from "../ui/table";
import { spaced } from "../ui/text";
import { MapLink, PlaceLink, When, Who } from "../world/links";
import { world } from "../world/world";

export function Ledger() {
  const [victimName, killerName, cause] = [
    useTextFilter("victim"),
    useTextFilter("killer"),
    useTextFilter("cause"),
  ];
  const [sort, kind, role, map] = [param("sort"), param("kind"), param("role"), param("map")];
  const victimId = idParam("victim_id");
  const paging = usePaging(
    [victimName, killerName, cause, sort, kind, role, map, victimId].join("\n"),
  );
  const { pageToken } = paging;
  const list = usePoll(
    (options) =>
      api.admin.listDeaths(
        { victimId, victimName, killerName, cause, sort, kind, role, map, pageToken },
        options,
      ),
    [victimId, victimName, killerName, cause, sort, kind, role, map, pageToken],
    2000,
  );
  return (
    <>
      <div class="row">
        <TextFilter name="victim" label="Victim's whole name" />
        <TextFilter name="killer" label="Killer's whole name" />
        <TextFilter name="cause" label="Cause" />
        <ChoiceFilter name="sort" all="Every type" choices={["person", "player", "monster"]} />
        <ChoiceFilter
          name="kind"
          all="Every kind"
          choices={world().kinds.map(({ name }) => name)}
        />
        <ChoiceFilter name="role" all="Every role" choices={world().roles} />
        <ChoiceFilter name="map" all="Every map" choices={world().maps.map(({ name }) => name)} />
        {victimId !== 0n && (
          <Button pressed onClick={() => setParams({ victim_id: undefined })}>
            One victim only
          </Button>
        )}
      </div>
      <Panel title="Deaths">
        <Loaded from={list}>
          {({ deaths, nextPageToken, total }) => (
            <>
              <Table
                rows={deaths}
                keyOf={({ id }) => id}
                empty="No death matches."
                columns={[
                  { title: "When", cell: ({ timeMs }) => <When ms={timeMs} /> },
                  {
                    title: "Victim",
                    cell: (row) => <Who of={{ id: row.victimId, name: row.victimName }} />,
                  },
                  { title: "Kind", cell: (row) => spaced(row.kind) },
                  { title: "Roles", cell: ({ roles }) => spaced(roles.join(", ")) },
                  {
                    title: "Killer",
                    cell: (row) => <Who of={{ id: row.killerId, name: row.killerName }} />,
                  },
                  { title: "Cause", cell: (row) => <bdi>{row.cause}</bdi> },
                  { title: "Place", cell: ({ place }) => <PlaceLink place={place} /> },
                  { title: "Map", cell: (row) => <MapLink map={row.map} /> },
                  {
                    title: "Cell",
                    cell: ({ near }) => (
                      <Badge tone={near ? "info" : "plain"}>{near ? "near" : "far"}</Badge>
                    ),
                  },
                ]}
              />
              <Pager paging={paging} next={nextPageToken} total={total} />
            </>
          )}
        </Loaded>
      </Panel>
    </>
  );
}
