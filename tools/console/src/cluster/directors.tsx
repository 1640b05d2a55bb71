import type { ExplainDirectorResponse as Director } from "@proto/inspect_teamwork";

import { api } from "../api/clients";
import { usePoll } from "../api/poll";
import { param, setParams } from "../app/route";
import { Select } from "../ui/controls";
import { Badge, Panel } from "../ui/layout";
import { Loaded } from "../ui/states";
import { Table } from "../ui/table";
import { number, percent, spaced } from "../ui/text";
import { Why } from "../ui/why";
import { When, Who } from "../world/links";
import { world } from "../world/world";

function Pacing({ summary, pacing, players, brought }: Director) {
  return (
    <Panel title="Pacing" tools={pacing && <Badge tone="info">{spaced(pacing.phase)}</Badge>}>
      <Why question="What does it wait for?" answers={[summary]} />
      {pacing && (
        <Table
          rows={players}
          empty="No player is here."
          columns={[
            { title: "Player", cell: ({ who }) => <Who of={who} /> },
            { title: "Stress", align: "right", cell: ({ stress }) => percent(stress) },
            { title: "Paced", cell: ({ paced }) => (paced ? "yes" : "no") },
          ]}
        />
      )}
      {brought.length > 0 && (
        <div class="row">
          It has brought
          {brought.map((who) => (
            <Who key={who.id} of={who} />
          ))}
        </div>
      )}
    </Panel>
  );
}

function Companions({ companions }: Director) {
  return (
    <Panel title="Companions">
      <Table
        rows={companions}
        empty="Nobody here has been recruited."
        marked={({ rescuing }) => rescuing !== undefined}
        columns={[
          { title: "Companion", cell: ({ who }) => <Who of={who} /> },
          { title: "Patron", cell: ({ patron }) => <Who of={patron} /> },
          { title: "Orders", cell: ({ orders }) => orders.map(({ text }) => text).join(", ") },
          { title: "Now", cell: ({ summary }) => <small>{summary}</small> },
        ]}
      />
    </Panel>
  );
}

function News({ news }: Director) {
  return (
    <Panel title="News">
      <Table
        rows={news}
        empty="There is none."
        columns={[
          { title: "News", cell: ({ name }) => spaced(name) },
          { title: "Told from", cell: ({ arrivesMs }) => <When ms={arrivesMs} /> },
          { title: "Until", cell: ({ endsMs }) => <When ms={endsMs} /> },
          { title: "To", cell: ({ audience }) => audience.map(spaced).join(", ") || "everybody" },
        ]}
      />
    </Panel>
  );
}

function Decisions({ decisions }: Director) {
  return (
    <Panel title="Decisions">
      <Table
        rows={[...decisions].reverse()}
        empty="It has made none since the sector was loaded."
        columns={[
          { title: "Tick", align: "right", cell: ({ tick }) => number(tick) },
          { title: "What and why", cell: ({ text }) => text },
        ]}
      />
    </Panel>
  );
}

export function Directors() {
  const { sectors } = world();
  const sector = param("sector") || (sectors[0] ?? "");
  const answer = usePoll(
    (options) => api.inspect.explainDirector({ sector }, options),
    [sector],
    1000,
  );
  return (
    <>
      <div class="row">
        <Select
          label="Sector"
          value={sector}
          choices={sectors}
          onChange={(value) => setParams({ sector: value })}
        />
      </div>
      <Loaded from={answer}>
        {(director) => (
          <div class="columns">
            <div class="stack">
              <Pacing {...director} />
              <Companions {...director} />
              <News {...director} />
            </div>
            <Decisions {...director} />
          </div>
        )}
      </Loaded>
    </>
  );
}
