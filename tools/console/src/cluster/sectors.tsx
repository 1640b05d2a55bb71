import type { Sector } from "@proto/cluster_service";
import type { InspectSectorResponse } from "@proto/inspect_world";
import { X } from "lucide-preact";

import { ActButton } from "../acts/act_dialog";
import { clusterActs } from "../acts/catalogue";
import { href, setParams } from "../app/route";
import { HoldControls } from "../inspector/hold";
import { Values } from "../inspector/panels/record";
import { IconButton } from "../ui/controls";
import { Badge, Facts, Panel } from "../ui/layout";
import { Empty, Problem } from "../ui/states";
import { Table, type Column } from "../ui/table";
import { number } from "../ui/text";
import { commitLagMs, meanTickMs } from "./timings";

function State({ sector, live }: { sector: Sector; live?: InspectSectorResponse }) {
  const { shard, quarantine, movingTo, pinnedTo, tempoPercent, thrifty, fighting, held, recorded } =
    sector;
  if (quarantine !== "")
    return (
      <Badge tone="bad" title={quarantine}>
        quarantined
      </Badge>
    );
  if (shard === "") return <Badge tone="bad">has no shard</Badge>;
  const awake = live?.asleep ? (
    <Badge title="It needs no tick until a far event or an input">asleep</Badge>
  ) : (
    <Badge tone="good">running</Badge>
  );
  return (
    <span class="row">
      {held ? <Badge tone="warn">paused</Badge> : awake}
      {movingTo !== "" && <Badge tone="warn">moving to {movingTo}</Badge>}
      {tempoPercent > 0 && tempoPercent < 100 && <Badge tone="bad">tempo {tempoPercent}%</Badge>}
      {thrifty && <Badge tone="warn">thrifty</Badge>}
      {fighting && <Badge tone="info">a fight</Badge>}
      {pinnedTo !== "" && <Badge>pinned to {pinnedTo}</Badge>}
      {recorded && <Badge tone="bad">recording</Badge>}
    </span>
  );
}

export function SectorTable(props: {
  sectors: Sector[];
  live?: Map<string, InspectSectorResponse>;
  chosen?: Sector;
}) {
  const measured = (
    title: string,
    read: (live: InspectSectorResponse) => string,
  ): Column<Sector> => ({
    title,
    align: "right",
    cell({ name }) {
      const live = props.live?.get(name);
      return live ? read(live) : "";
    },
  });
  return (
    <Table
      rows={props.sectors}
      keyOf={({ name }) => name}
      marked={(sector) => sector === props.chosen}
      empty="No sector has been stored yet."
      columns={[
        {
          title: "Sector",
          cell: ({ name }) => <a href={href("cluster/overview", { sector: name })}>{name}</a>,
        },
        { title: "Shard", cell: ({ shard }) => shard },
        {
          title: "State",
          cell: (sector) => <State sector={sector} live={props.live?.get(sector.name)} />,
        },
        { title: "Epoch", align: "right", cell: ({ epoch }) => number(epoch) },
        {
          title: "Players",
          align: "right",
          cell: ({ players, queued }) => (queued > 0 ? `${players} + ${queued} queued` : players),
        },
        measured("Near", ({ counts }) =>
          number(counts ? counts.nearPeople + counts.nearMonsters + counts.minions : 0),
        ),
        measured("Far", ({ counts }) => number(counts ? counts.farPeople + counts.farMonsters : 0)),
        measured("Mean tick", (live) => `${meanTickMs(live).toFixed(2)} ms`),
        measured(
          "Longest tick",
          ({ longestTickUs }) => `${(Number(longestTickUs) / 1000).toFixed(2)} ms`,
        ),
        measured("Commit lag", (live) => `${commitLagMs(live).toFixed(1)} ms`),
      ]}
    />
  );
}

function Phases({ live }: { live: InspectSectorResponse }) {
  const most = Math.max(1, ...live.phases.map(({ meanUs }) => meanUs));
  return (
    <Table
      rows={live.phases}
      empty="It has not ticked yet."
      columns={[
        { title: `Phase, over ${live.timedTicks} ticks`, cell: ({ name }) => name },
        {
          title: "Share",
          cell: ({ meanUs }) => (
            <div class="phase">
              <i style={{ width: `${(100 * meanUs) / most}%` }} />
            </div>
          ),
        },
        { title: "Mean", align: "right", cell: ({ meanUs }) => `${meanUs.toFixed(0)} µs` },
        { title: "Longest", align: "right", cell: ({ longestUs }) => `${longestUs.toFixed(0)} µs` },
      ]}
    />
  );
}

export function SectorDetail({ sector, live }: { sector: Sector; live?: InspectSectorResponse }) {
  const given = { sector: sector.name };
  const counts = live?.counts;
  return (
    <Panel
      title={`The sector ${sector.name}`}
      class="sector"
      tools={
        <>
          <a href={href("map", given)}>Map</a>
          <a href={href("cluster/directors", given)}>Director</a>
          <HoldControls sector={sector.name} />
          <ActButton act={clusterActs.moveSector} given={given}>
            Move
          </ActButton>
          <ActButton
            act={sector.pinnedTo === "" ? clusterActs.pinSector : clusterActs.unpinSector}
            given={given}
          />
          <ActButton
            act={sector.recorded ? clusterActs.stopRecording : clusterActs.startRecording}
            given={given}
          />
          {sector.quarantine !== "" && <ActButton act={clusterActs.liftQuarantine} given={given} />}
          <IconButton icon={X} label="Close" onClick={() => setParams({ sector: undefined })} />
        </>
      }
    >
      {sector.quarantine !== "" && <Problem>{sector.quarantine}</Problem>}
      {!live && <Empty>It does not answer just now.</Empty>}
      {live && counts && (
        <div class="columns">
          <Phases live={live} />
          <div class="stack">
            <Facts
              of={[
                ["Tick", number(live.tick)],
                ["Cells", `${counts.nearCells} near, ${number(counts.farCells)} far`],
                ["People", `${number(counts.nearPeople)} near, ${number(counts.farPeople)} far`],
                [
                  "Monsters",
                  `${number(counts.nearMonsters)} near, ${number(counts.farMonsters)} far`,
                ],
                ["Bodies in combat", counts.fighting],
                [
                  "Looks",
                  live.senses &&
                    `${number(live.senses.looks)}, weighing ${number(live.senses.weighed)} bodies`,
                ],
                ["Sight lines", live.senses && number(live.senses.sightLines)],
                [
                  "Noises",
                  live.senses &&
                    `${number(live.senses.noises)}, and ${number(live.senses.noisesDropped)} dropped`,
                ],
                ["Containers", counts.containers],
                ["Changes that wait for a commit", number(counts.waitingChanges)],
              ]}
            />
            {live.blackboard.length > 0 && <h3>Blackboard</h3>}
            <Values of={live.blackboard} />
          </div>
        </div>
      )}
    </Panel>
  );
}
