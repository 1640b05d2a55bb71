import type { GetPopulationResponse, NamedCount } from "@proto/society_posts";

import { api } from "../api/clients";
import { usePoll } from "../api/poll";
import { param } from "../app/route";
import { Chart } from "../ui/chart";
import { ChoiceFilter } from "../ui/filters";
import { Figure, Panel } from "../ui/layout";
import { Empty, Loaded } from "../ui/states";
import { number, spaced } from "../ui/text";
import { clockOf, dayMs, dayOf, hourMs } from "../world/calendar";
import { today } from "../world/world";

const axisSteps = [1, 2, 3, 6, 12, 24, 48, 120, 240, 720, 1440, 2400].map(
  (hours) => hours * hourMs,
);

function labelOf(ms: number): string {
  return ms % dayMs === 0 ? `Day ${dayOf(ms)}` : clockOf(ms);
}

function Shares({
  title,
  counts,
}: {
  title: string;
  counts: Pick<NamedCount, "name" | "count">[];
}) {
  const largest = [...counts].sort((a, b) => Number(b.count - a.count)).slice(0, 12);
  const most = Number(largest[0]?.count ?? 1n) || 1;
  return (
    <Panel title={title}>
      {largest.length === 0 && <Empty>None.</Empty>}
      {largest.map(({ name, count }) => (
        <div key={name} class="share">
          <bdi class="clipped">{spaced(name)}</bdi>
          <i style={{ width: `${(100 * Number(count)) / most}%` }} />
          <span class="right">{number(count)}</span>
        </div>
      ))}
    </Panel>
  );
}

function Charts({ steps, bySector, byKind }: GetPopulationResponse) {
  const series = (key: "living" | "deaths" | "newcomers" | "successions") =>
    steps.map((step) => Number(step[key]));
  const sum = (values: number[]) => number(values.reduce((total, value) => total + value, 0));
  const causes = new Map<string, bigint>();
  for (const { name, count } of steps.flatMap(({ deathsByCause }) => deathsByCause)) {
    causes.set(name, (causes.get(name) ?? 0n) + count);
  }
  const axis = {
    xs: steps.map(({ fromMs }) => Number(fromMs)),
    xLabel: labelOf,
    xSteps: axisSteps,
    height: 230,
  };
  return (
    <>
      <div class="figures">
        <Figure label="People alive">{number(series("living").at(-1) ?? 0)}</Figure>
        <Figure label="Deaths">{sum(series("deaths"))}</Figure>
        <Figure label="Newcomers">{sum(series("newcomers"))}</Figure>
        <Figure label="Successions">{sum(series("successions"))}</Figure>
      </div>
      <div class="columns">
        <Panel title="Population">
          <Chart
            closeUp
            label="Population"
            {...axis}
            series={[{ label: "Living", values: series("living") }]}
          />
        </Panel>
        <Panel title="Turnover">
          <Chart
            label="Turnover"
            {...axis}
            series={[
              { label: "Deaths", values: series("deaths"), bars: true },
              { label: "Newcomers", values: series("newcomers") },
              { label: "Successions", values: series("successions") },
            ]}
          />
        </Panel>
      </div>
      <div class="columns">
        <Shares title="By sector" counts={bySector} />
        <Shares title="By kind" counts={byKind} />
        <Shares
          title="Causes of death"
          counts={[...causes].map(([name, count]) => ({ name, count }))}
        />
      </div>
    </>
  );
}

export function Population() {
  const days = Math.min(today.value, Math.max(0, parseInt(param("days"))) || 30);
  const stepHours = days <= 3 ? 1 : days <= 14 ? 6 : 24 * Math.ceil(days / 120);
  const answer = usePoll(
    (options) => api.society.getPopulation({ days: BigInt(days), stepHours }, options),
    [days, stepHours],
    10_000,
  );
  return (
    <>
      <div class="row">
        <ChoiceFilter
          name="days"
          all="The last 30 days"
          choices={[
            ["2", "Since yesterday"],
            ["7", "The last week"],
            ["365", "The last 365 days"],
          ]}
        />
      </div>
      <Loaded from={answer}>{(data) => <Charts {...data} />}</Loaded>
    </>
  );
}
