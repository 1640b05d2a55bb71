import { HearingVerdict, SightVerdict, type RememberedBody } from "@proto/inspect_senses";

import { api } from "../../api/clients";
import { usePoll } from "../../api/poll";
import { Badge, Panel } from "../../ui/layout";
import { Loaded } from "../../ui/states";
import { Table } from "../../ui/table";
import { capitalised, counted, number, percent, spaced } from "../../ui/text";
import { Why } from "../../ui/why";
import { Who } from "../../world/links";
import { ticksAsTime } from "../../world/world";
import { isThinking, type Subject } from "../subject";

const mostAround = 12;
const unheeded = [HearingVerdict.NOT_LISTENING, HearingVerdict.OF_NO_CONCERN];

function Memory({ memory, lead }: { memory: RememberedBody[]; lead?: RememberedBody }) {
  if (memory.length === 0) return null;
  return (
    <Table
      rows={memory.slice(0, mostAround)}
      empty=""
      columns={[
        { title: "Remembers", cell: ({ who }) => <Who of={who} /> },
        { title: "By", cell: ({ sense }) => sense },
        { title: "Age", align: "right", cell: ({ ageTicks }) => ticksAsTime(ageTicks) },
        {
          title: "",
          cell: ({ who, inSight, searched }) => (
            <>
              {inSight && <Badge tone="good">in sight</Badge>}
              {searched && <Badge>searched for</Badge>}
              {who?.id === lead?.who?.id && <Badge tone="warn">its lead</Badge>}
            </>
          ),
        },
      ]}
    />
  );
}

function Explained({ entityId }: { entityId: bigint }) {
  const answer = usePoll(
    (options) => api.inspect.explainSenses({ entityId }, options),
    [entityId],
    500,
  );
  return (
    <Panel title="Senses">
      <Loaded from={answer}>
        {({ gaze, around, aroundTotal, memory, lead, side, influence, body }) => (
          <>
            <Why question="Whom does it notice?" answers={[gaze?.summary]} />
            <Table
              rows={around.slice(0, mostAround)}
              empty="Nobody is around it."
              marked={({ sight, hearing }) =>
                sight === SightVerdict.SEEN || hearing === HearingVerdict.HEARD
              }
              columns={[
                { title: "Around", cell: ({ who }) => <Who of={who} /> },
                {
                  title: "Verdict",
                  cell: ({ sightReason, hearing, hearingReason }) => (
                    <small>
                      {capitalised(sightReason)}.
                      {!unheeded.includes(hearing) && ` ${capitalised(hearingReason)}.`}
                    </small>
                  ),
                },
              ]}
            />
            {aroundTotal > mostAround && (
              <small>And {counted(aroundTotal - mostAround, "other")}.</small>
            )}
            <Memory memory={memory} lead={lead} />
            {influence && (
              <small>
                Where it stands, the side {spaced(side)} has danger {percent(influence.danger)},
                friends {number(influence.friends)} and enemies {number(influence.enemies)}.
              </small>
            )}
            <small>{body?.summary}</small>
          </>
        )}
      </Loaded>
    </Panel>
  );
}

export function Senses(subject: Subject) {
  return isThinking(subject) ? <Explained entityId={subject.entity.id} /> : null;
}
