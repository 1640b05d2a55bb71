import { EntityType } from "@proto/entity";
import { TargetVerdict } from "@proto/inspect_reasons";

import { api } from "../../api/clients";
import { usePoll } from "../../api/poll";
import { Badge, Panel } from "../../ui/layout";
import { Loaded } from "../../ui/states";
import { Table } from "../../ui/table";
import { capitalised, spaced } from "../../ui/text";
import { Why } from "../../ui/why";
import { Who } from "../../world/links";
import type { Subject } from "../subject";

function Explained({ entityId }: { entityId: bigint }) {
  const answer = usePoll(
    (options) => api.inspect.explainTarget({ entityId }, options),
    [entityId],
    500,
  );
  return (
    <Panel title="Threat">
      <Loaded from={answer}>
        {({ now, lastChange }) => (
          <>
            <Why question="Why this target?" answers={[now?.summary]} />
            {now && now.candidates.length > 0 && (
              <Table
                rows={now.candidates}
                empty=""
                marked={({ verdict }) => verdict === TargetVerdict.CHOSEN}
                columns={[
                  { title: "Enemy", cell: ({ threat }) => <Who of={threat?.who} /> },
                  {
                    title: "Threat",
                    align: "right",
                    cell: ({ threat }) => threat?.amount.toFixed(0),
                  },
                  {
                    title: "Verdict",
                    cell: ({ reason, threat, verdict }) => (
                      <>
                        {threat && threat.claim !== "plain" && (
                          <Badge tone="warn">{spaced(threat.claim)}</Badge>
                        )}{" "}
                        <small>
                          {verdict === TargetVerdict.CHOSEN ? "Chosen" : capitalised(reason)}
                        </small>
                      </>
                    ),
                  },
                ]}
              />
            )}
            {lastChange && (
              <small>
                It last changed at tick {lastChange.tick.toString()}.{" "}
                {capitalised(lastChange.summary)}
              </small>
            )}
          </>
        )}
      </Loaded>
    </Panel>
  );
}

export function Threat({ entity, details }: Subject) {
  const atPeace = entity.type === EntityType.PERSON && !entity.inCombat;
  return details.body && details.graph !== "" && !atPeace ? (
    <Explained entityId={entity.id} />
  ) : null;
}
