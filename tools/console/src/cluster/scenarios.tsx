import { LiveEventType } from "@proto/inspect_events";
import type { ScenarioRuns } from "@proto/society_scenarios";

import { ActButton } from "../acts/act_dialog";
import { worldActs } from "../acts/catalogue";
import { api } from "../api/clients";
import { usePoll } from "../api/poll";
import { param } from "../app/route";
import { ChoiceFilter } from "../ui/filters";
import { Badge, Panel } from "../ui/layout";
import { Loaded } from "../ui/states";
import { Table } from "../ui/table";
import { capitalised, duration, number, spaced } from "../ui/text";
import { EventFeed } from "../world/events";
import { When, Who } from "../world/links";
import { world } from "../world/world";

interface Filter {
  scenario: string;
  sector: string;
}

const feedTypes = [
  LiveEventType.SCENARIO,
  LiveEventType.SUPPRESSION,
  LiveEventType.LINE,
  LiveEventType.REPORT,
];

/** In real time, as content and operators write them. */
function limitsOf({ everyMs, burst, cooldownMs, concurrent }: ScenarioRuns): string {
  const real = (ms: bigint) => duration(Number(ms) / (world().calendar?.rate ?? 1));
  const limits = [
    everyMs > 0n && `a turn every ${real(everyMs)}, ${burst} at once`,
    cooldownMs > 0n && `${real(cooldownMs)} for each subject`,
    concurrent > 0 && `${concurrent} running`,
  ];
  return limits.filter(Boolean).join("; ") || "none";
}

function Runs({ scenario, sector }: Filter) {
  const answer = usePoll(
    (options) =>
      Promise.all([
        api.society.listScenarioRuns({ scenario, sector }, options),
        api.admin.listScenarios({ scenario }, options),
      ]),
    [scenario, sector],
    2000,
  );
  const countsOf = (runs: ScenarioRuns) =>
    answer.data?.[1].scenarios.find(
      (each) => each.scenario === runs.scenario && each.sector === runs.sector,
    )?.counts ?? [];
  const tally = (runs: ScenarioRuns) => (
    <span class="row">
      {countsOf(runs).map(({ what, count, last }) => (
        <Badge
          key={what}
          title={last}
          tone={what === "turn" ? "good" : what === "error" ? "bad" : "warn"}
        >
          {what} {number(count)}
        </Badge>
      ))}
    </span>
  );
  return (
    <Panel title="Scenarios and their limits">
      <Loaded from={answer}>
        {([{ scenarios }]) => (
          <Table
            rows={scenarios}
            empty="None is running. A scenario runs while its carrier is near, so play, or wake some cells on the map."
            columns={[
              { title: "Scenario", cell: (runs) => spaced(runs.scenario) },
              { title: "Sector", cell: (runs) => runs.sector },
              {
                title: "Limits",
                cell: (runs) => (
                  <>
                    {limitsOf(runs)} {runs.overridden && <Badge tone="info">changed</Badge>}
                  </>
                ),
              },
              {
                title: "Turns left",
                align: "right",
                cell: ({ turnsLeft }) => (turnsLeft < 0 ? "" : turnsLeft),
              },
              { title: "Carriers", align: "right", cell: ({ carrierCount }) => carrierCount },
              { title: "Running", align: "right", cell: ({ running }) => running },
              { title: "Taken and held back", cell: tally },
              {
                title: "",
                align: "right",
                cell: (runs) => (
                  <ActButton
                    act={worldActs.setLimits}
                    given={{ scenario: runs.scenario, sector: runs.sector }}
                  >
                    Limits
                  </ActButton>
                ),
              },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}

function Suppressed({ scenario, sector }: Filter) {
  const answer = usePoll(
    (options) => api.society.explainSuppression({ scenario, sector }, options),
    [scenario, sector],
    2000,
  );
  return (
    <Panel title="What was suppressed, and why">
      <Loaded from={answer}>
        {({ rulings }) => (
          <Table
            rows={rulings}
            empty="Nothing has been held back lately."
            columns={[
              { title: "When", cell: ({ timeMs }) => <When ms={timeMs} /> },
              { title: "Who", cell: ({ actor }) => <Who of={actor} /> },
              { title: "By", cell: ({ what }) => <Badge tone="warn">{what}</Badge> },
              { title: "Why", cell: ({ sentence }) => capitalised(sentence) },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}

export function Scenarios() {
  const filter = { scenario: param("scenario"), sector: param("sector") };
  return (
    <>
      <div class="row">
        <ChoiceFilter name="scenario" all="Every scenario" choices={world().scenarios} />
        <ChoiceFilter name="sector" all="Every sector" choices={world().sectors} />
      </div>
      <Runs {...filter} />
      <div class="columns">
        <Panel title="Feed">
          <EventFeed
            wide
            filter={{ sector: filter.sector, text: filter.scenario, types: feedTypes }}
            most={100}
            empty="No scenario has taken a turn lately."
          />
        </Panel>
        <Suppressed {...filter} />
      </div>
    </>
  );
}
