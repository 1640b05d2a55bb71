import { NodeStatus, type GraphRun } from "@proto/inspect_brain";
import { SquadTurn } from "@proto/inspect_teamwork";

import { api } from "../../api/clients";
import { usePoll } from "../../api/poll";
import { Badge, Facts, Panel } from "../../ui/layout";
import { Table } from "../../ui/table";
import { capitalised, pointText, spaced } from "../../ui/text";
import { Why } from "../../ui/why";
import { Who } from "../../world/links";
import type { Subject } from "../subject";
import { Values } from "./record";

/** A squad's leaves mostly end at once, so that none is active between its turns. */
function lastDone({ nodes }: GraphRun): string | undefined {
  const done = nodes.filter(({ status }) => status === NodeStatus.SUCCESS);
  return done.sort((a, b) => Number(a.tick - b.tick)).at(-1)?.path;
}

export function Squad({ entity, details }: Subject) {
  const entityId = entity.id;
  const mayBeInOne = details.body !== undefined && details.spawn !== "";
  const { data } = usePoll(
    async (options) => (mayBeInOne ? api.inspect.explainSquad({ entityId }, options) : undefined),
    [entityId, mayBeInOne],
    500,
  );
  if (!data?.brain) return null;
  const { summary, members, leader, brain } = data;
  return (
    <Panel title="Squad">
      <Why question="What of its squad?" answers={[summary]} />
      <Table
        rows={members}
        empty=""
        marked={({ who }) => who?.id === entityId}
        columns={[
          {
            title: "Member",
            cell: ({ who, role }) => (
              <>
                <Who of={who} /> {who?.id === leader?.id && <Badge tone="info">leads</Badge>}{" "}
                {role !== "" && <Badge>{spaced(role)}</Badge>}
              </>
            ),
          },
          { title: "Target", cell: ({ target }) => <Who of={target} /> },
          {
            title: "Now",
            cell: ({ turn, turnReason, station, offStationM }) => (
              <small>
                {turn === SquadTurn.NO_TARGET
                  ? `${offStationM.toFixed(1)} m from its station at ${pointText(station)}`
                  : capitalised(turnReason)}
              </small>
            ),
          },
        ]}
      />
      <Facts
        of={[
          ["Its graph", spaced(brain.graph)],
          ["Active", brain.active.join(", ")],
          ["Last done", lastDone(brain)],
        ]}
      />
      <Values of={brain.blackboard} />
    </Panel>
  );
}
