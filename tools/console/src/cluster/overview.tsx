import type { Sector } from "@proto/cluster_service";
import type { InspectSectorResponse } from "@proto/inspect_world";

import { api } from "../api/clients";
import { usePoll } from "../api/poll";
import { param } from "../app/route";
import { Chart } from "../ui/chart";
import { Figure, Panel } from "../ui/layout";
import { Loaded } from "../ui/states";
import { Pager, usePaging } from "../ui/table";
import { number } from "../ui/text";
import { Gateways, Shards } from "./processes";
import { SectorDetail, SectorTable } from "./sectors";
import { commitLagMs, meanTickMs, useSamples, type Sample } from "./timings";

/** Each is asked for its timings, and has a colour in the charts. */
const sectorsOnPage = 6;

function timeOfDay(seconds: number): string {
  return new Date(seconds * 1000).toLocaleTimeString("en-GB");
}

function History(props: {
  title: string;
  samples: Sample[];
  names: string[];
  read: (sector: InspectSectorResponse) => number;
}) {
  const { title, samples, names, read } = props;
  const valuesOf = (name: string) =>
    samples.map(({ sectors }) => {
      const sector = sectors.get(name);
      return sector ? read(sector) : null;
    });
  return (
    <Panel title={title}>
      <Chart
        label={title}
        height={150}
        xs={samples.map(({ at }) => at)}
        xLabel={timeOfDay}
        xSteps={[1, 2, 5, 10, 15, 30, 60]}
        series={names.map((label) => ({ label, values: valuesOf(label) }))}
      />
    </Panel>
  );
}

function Sectors({ sectors }: { sectors: Sector[] }) {
  const paging = usePaging();
  const first = Number(paging.pageToken);
  const shown = sectors.slice(first, first + sectorsOnPage);
  const names = shown.map(({ name }) => name);
  const samples = useSamples(names);
  const latest = samples.at(-1)?.sectors;
  const chosen = shown.find(({ name }) => name === param("sector"));
  const total = (read: (sector: Sector) => number) =>
    sectors.reduce((sum, sector) => sum + read(sector), 0);
  return (
    <>
      <div class="figures">
        <Figure label="Sectors with a shard">
          {total(({ shard }) => Number(shard !== ""))} of {sectors.length}
        </Figure>
        <Figure label="Players">{number(total(({ players }) => players))}</Figure>
        <Figure label="Queued">{number(total(({ queued }) => queued))}</Figure>
        <Figure label="Near cells">{number(total(({ nearCells }) => nearCells))}</Figure>
        <Figure label="Cores in ticks">
          {(total(({ millicores }) => millicores) / 1000).toFixed(3)}
        </Figure>
      </div>
      <Panel title="Sectors">
        <SectorTable sectors={shown} live={latest} chosen={chosen} />
        <Pager
          paging={paging}
          next={first + sectorsOnPage < sectors.length ? String(first + sectorsOnPage) : ""}
        />
      </Panel>
      {chosen && <SectorDetail sector={chosen} live={latest?.get(chosen.name)} />}
      <div class="columns">
        <History title="Mean tick time, ms" samples={samples} names={names} read={meanTickMs} />
        <History title="Commit lag, ms" samples={samples} names={names} read={commitLagMs} />
      </div>
    </>
  );
}

export function Overview() {
  const list = usePoll((options) => api.cluster.listSectors({}, options), [], 1000);
  return (
    <>
      <Loaded from={list}>{({ sectors }) => <Sectors sectors={sectors} />}</Loaded>
      <div class="columns">
        <Shards />
        <Gateways />
      </div>
    </>
  );
}
