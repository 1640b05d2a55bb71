import { LiveEventType, LiveEventTypeSchema } from "@proto/inspect_events";

import { ActButton } from "../acts/act_dialog";
import { worldActs } from "../acts/catalogue";
import { api } from "../api/clients";
import { usePoll } from "../api/poll";
import { param } from "../app/route";
import { ChoiceFilter, TextFilter, useTextFilter } from "../ui/filters";
import { Badge, Panel } from "../ui/layout";
import { Loaded } from "../ui/states";
import { Table } from "../ui/table";
import { number, spaced, wordOf } from "../ui/text";
import { EventFeed } from "../world/events";
import { When } from "../world/links";
import { world } from "../world/world";

const typeChoices = LiveEventTypeSchema.values
  .slice(1)
  .map((each) => [String(each.number), wordOf(LiveEventType, each.number)] as const);

function WorldEvents() {
  const list = usePoll((options) => api.admin.listEvents({}, options), [], 3000);
  return (
    <Panel title="World events">
      <Loaded from={list}>
        {({ events }) => (
          <Table
            rows={events}
            empty="This world has none."
            columns={[
              { title: "Event", cell: ({ name }) => spaced(name) },
              { title: "Sector", cell: ({ sector }) => sector },
              { title: "Times", align: "right", cell: ({ occurrences }) => number(occurrences) },
              {
                title: "Next try",
                cell: ({ goingOn, next }) =>
                  goingOn ? (
                    <Badge tone="warn">going on</Badge>
                  ) : (
                    next.case && <When ms={next.value} />
                  ),
              },
              {
                title: "",
                align: "right",
                cell: ({ name, goingOn }) =>
                  !goingOn && (
                    <ActButton act={worldActs.startEvent} given={{ event: name }}>
                      Start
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

function Flags() {
  const list = usePoll((options) => api.admin.listFlags({}, options), [], 3000);
  return (
    <Panel title="Flags">
      <Loaded from={list}>
        {({ flags }) => (
          <Table
            rows={flags}
            empty="This world declares none."
            columns={[
              { title: "Flag", cell: ({ name }) => <code>{name}</code> },
              {
                title: "Value",
                cell: ({ value, initial }) => (
                  <Badge tone={value === initial ? "plain" : "warn"}>{value}</Badge>
                ),
              },
              { title: "Set", cell: ({ setMs }) => setMs > 0n && <When ms={setMs} /> },
              {
                title: "",
                align: "right",
                cell: ({ name, value }) => (
                  <ActButton act={worldActs.setFlag} given={{ flag: name, value }}>
                    Set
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

export function Events() {
  const type = Number(param("type"));
  const filter = {
    sector: param("sector"),
    text: useTextFilter("text"),
    types: type ? [type] : [],
  };
  return (
    <div class="columns">
      <Panel title="As it happens">
        <div class="row">
          <TextFilter name="text" label="Any words" />
          <ChoiceFilter name="type" all="All but strikes" choices={typeChoices} />
          <ChoiceFilter name="sector" all="Every sector" choices={world().sectors} />
        </div>
        <EventFeed wide filter={filter} most={200} empty="Nothing matches yet." />
      </Panel>
      <div class="stack">
        <WorldEvents />
        <Flags />
      </div>
    </div>
  );
}
