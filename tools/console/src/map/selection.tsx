// The column beside the map: about an entity, a spot on the ground, or else the sector.
import { EntityType } from "@proto/entity";
import { Attendance } from "@proto/society_days";
import { Brain, Crosshair, Swords, X } from "lucide-preact";
import { useEffect } from "preact/hooks";

import { ActButton } from "../acts/act_dialog";
import { entityActs, worldActs } from "../acts/catalogue";
import { api } from "../api/clients";
import { usePoll } from "../api/poll";
import { go, href, idParam, param, setParams } from "../app/route";
import { EntityActs, Identity } from "../inspector/identity";
import { Today } from "../inspector/panels/today";
import { Choices } from "../inspector/panels/choices";
import { Senses } from "../inspector/panels/senses";
import { Threat } from "../inspector/panels/threat";
import { Vitals } from "../inspector/panels/vitals";
import { useEntity } from "../inspector/subject";
import { current } from "../play/seat";
import { Button, IconButton } from "../ui/controls";
import { Facts, Panel } from "../ui/layout";
import { Loaded } from "../ui/states";
import { Table } from "../ui/table";
import { capitalised, number, spaced, wordOf } from "../ui/text";
import { EventFeed } from "../world/events";
import { Who } from "../world/links";
import { world } from "../world/world";

/** As parameters of the URL. */
export const noSelection = { id: undefined, place: undefined, point: undefined, follow: undefined };

function Deselect() {
  return <IconButton icon={X} label="Deselect" onClick={() => setParams(noSelection)} />;
}

function Chosen({ id }: { id: bigint }) {
  const subject = useEntity(id);
  const follows = param("follow") !== "";
  const map = subject.data?.entity.map;
  useEffect(() => {
    if (follows && map && map !== param("map"))
      go("map", { map, id, follow: 1, show: param("show") });
  }, [follows, map, id]);
  return (
    <Loaded from={subject}>
      {(data) => (
        <>
          <section class="panel" aria-label="Selected">
            <div class="row top-aligned">
              <Identity entity={data.entity} />
              <Deselect />
            </div>
            <div class="row">
              <a class="button small primary" href={href("inspector", { id })}>
                <Brain size={13} /> Inspect
              </a>
              <Button
                small
                icon={Crosshair}
                pressed={follows}
                onClick={() => setParams({ follow: follows ? undefined : 1 })}
              >
                Follow
              </Button>
              <EntityActs entity={data.entity} few />
            </div>
          </section>
          <Vitals {...data} />
          <Threat {...data} />
          <Senses {...data} />
          <Choices {...data} />
          <Today {...data} />
        </>
      )}
    </Loaded>
  );
}

function Attendees({ place }: { place: string }) {
  const list = usePoll(
    (options) => api.society.listAttendance({ place, pageSize: 200 }, options),
    [place],
    2000,
  );
  return (
    <Panel
      title="Who is here, or due"
      tools={<a href={href("society/timeline", { place })}>All day</a>}
    >
      <Loaded from={list}>
        {({ attendees }) => (
          <Table
            rows={attendees}
            empty="Nobody, just now."
            columns={[
              { title: "Person", cell: ({ person }) => <Who of={person} /> },
              { title: "Is", cell: ({ attendance }) => wordOf(Attendance, attendance) },
              { title: "To", cell: ({ span }) => spaced(span?.activity ?? "") },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}

function Spot() {
  const [map, place, position] = [param("map"), param("place"), param("point").replace("_", ", ")];
  const given: Record<string, string> = position === "" ? { place } : { map, position };
  return (
    <>
      <Panel title={capitalised(spaced(place || map))} tools={<Deselect />}>
        <Facts
          of={[
            ["Map", spaced(map)],
            ["Position", position],
          ]}
        />
        <div class="row">
          <ActButton act={entityActs.spawn} given={given}>
            Spawn here
          </ActButton>
          <ActButton act={entityActs.teleport} given={given}>
            Teleport here
          </ActButton>
          <ActButton act={worldActs.pinCells} given={given}>
            Wake
          </ActButton>
        </div>
      </Panel>
      {place !== "" && <Attendees place={place} />}
    </>
  );
}

function Overview({ sector }: { sector: string }) {
  const { data } = usePoll(
    (options) => api.inspect.inspectSector({ sector }, options),
    [sector],
    2000,
  );
  const counts = data?.counts;
  const everyone = (type: EntityType, count: number) => (
    <a href={href("inspector", { sector, type })}>{number(count)}</a>
  );
  return (
    <>
      <Panel title={`The sector ${spaced(sector)}`}>
        <p class="muted">
          The world goes on whether or not anyone watches. Click anyone to see what they are doing,
          and why.
        </p>
        {world().startMap !== "" && (
          <a class="button primary" href={href("play")}>
            <Swords size={15} /> {current.value ? "Back to your character" : "Play in this world"}
          </a>
        )}
        {counts && (
          <Facts
            of={[
              ["People", everyone(EntityType.PERSON, counts.nearPeople + counts.farPeople)],
              ["Monsters", everyone(EntityType.MONSTER, counts.nearMonsters + counts.farMonsters)],
              ["Players", everyone(EntityType.PLAYER, counts.players)],
              [
                "Near cells",
                `${counts.nearCells} of ${number(BigInt(counts.nearCells) + counts.farCells)}`,
              ],
            ]}
          />
        )}
      </Panel>
      <Panel title="Lately" tools={<a href={href("cluster/events")}>All events</a>}>
        <EventFeed filter={{ sector }} most={40} empty="Nothing has happened here yet." />
      </Panel>
    </>
  );
}

export function Selection({ sector }: { sector: string }) {
  const id = idParam("id");
  let content = <Overview sector={sector} />;
  if (id !== 0n) content = <Chosen id={id} />;
  else if (param("point") !== "" || param("place") !== "") content = <Spot />;
  return <aside class="side">{content}</aside>;
}
