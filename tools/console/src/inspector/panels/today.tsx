import { EntityType } from "@proto/entity";
import { useState } from "preact/hooks";

import { api } from "../../api/clients";
import { usePoll } from "../../api/poll";
import { DayBar, Hours } from "../../society/timeline/day_bar";
import { gistOf, WhereaboutsDialog, type Moment } from "../../society/timeline/whereabouts";
import { Button } from "../../ui/controls";
import { Panel } from "../../ui/layout";
import { Loaded } from "../../ui/states";
import { Table } from "../../ui/table";
import { spaced } from "../../ui/text";
import { Why } from "../../ui/why";
import { clockOf } from "../../world/calendar";
import { isDead } from "../../world/entities";
import { PlaceLink, RoleLink } from "../../world/links";
import { nowMs } from "../../world/world";
import type { Subject } from "../subject";

function Day({ personId }: { personId: bigint }) {
  const day = usePoll((options) => api.society.getDay({ personId }, options), [personId], 5000);
  const why = usePoll(
    (options) => api.society.explainWhereabouts({ personId }, options),
    [personId],
    1500,
  );
  const [asked, setAsked] = useState<Moment>();
  return (
    <Panel
      title="Today"
      class="today"
      tools={
        <Button small onClick={() => setAsked({ personId })}>
          Every row weighed
        </Button>
      }
    >
      <Why question="Why here?" answers={why.data ? gistOf(why.data) : []} />
      <Loaded from={day}>
        {({ person, day: number }) => (
          <>
            <div>
              <Hours every={6} />
              <DayBar
                day={Number(number)}
                spans={person?.spans ?? []}
                onAsk={(timeMs) => setAsked({ personId, timeMs })}
              />
            </div>
            <Table
              rows={person?.spans ?? []}
              empty="Nothing is planned."
              marked={({ fromMs, toMs }) => fromMs <= nowMs.value && nowMs.value < toMs}
              columns={[
                { title: "From", cell: ({ fromMs }) => clockOf(fromMs) },
                { title: "Place", cell: ({ place }) => <PlaceLink place={place} /> },
                { title: "To", cell: ({ activity, task }) => spaced(task || activity) },
                { title: "As", cell: ({ role }) => role && <RoleLink role={role} /> },
              ]}
            />
          </>
        )}
      </Loaded>
      {asked && <WhereaboutsDialog {...asked} onClose={() => setAsked(undefined)} />}
    </Panel>
  );
}

export function Today({ entity }: Subject) {
  return entity.type === EntityType.PERSON && !isDead(entity) ? <Day personId={entity.id} /> : null;
}
