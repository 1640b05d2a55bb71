import type { SkillView } from "@proto/inspect_entity";
import { SkillVerdict } from "@proto/inspect_reasons";

import { api } from "../../api/clients";
import { usePoll } from "../../api/poll";
import { Badge, Panel } from "../../ui/layout";
import { Table } from "../../ui/table";
import { capitalised, spaced } from "../../ui/text";
import { Why } from "../../ui/why";
import { ticksAsTime } from "../../world/world";
import type { Subject } from "../subject";

function Cooldown({ skill: { ticksLeft } }: { skill: SkillView }) {
  return (
    <span class="cooldown">
      {ticksLeft > 0n ? (
        <Badge tone="warn">{ticksAsTime(ticksLeft)}</Badge>
      ) : (
        <Badge tone="good">ready</Badge>
      )}
    </span>
  );
}

export function Skills({ entity, details }: Subject) {
  const entityId = entity.id;
  const choosing = details.graph !== "" && details.body?.target !== undefined;
  const { data } = usePoll(
    async (options) => (choosing ? api.inspect.explainSkills({ entityId }, options) : undefined),
    [entityId, choosing],
    500,
  );
  if (details.skills.length === 0) return null;
  const weighed = ({ name }: SkillView) =>
    data?.now?.candidates.find(({ skill }) => skill === name);
  const isChosen = (skill: SkillView) => weighed(skill)?.verdict === SkillVerdict.CHOSEN;
  return (
    <Panel title="Skills">
      <Why question="Why this skill?" answers={[data?.now?.summary]} />
      <Table
        rows={details.skills}
        empty=""
        marked={isChosen}
        columns={[
          { title: "Skill", cell: ({ name }) => spaced(name) },
          { title: "Cooldown", cell: (skill) => <Cooldown skill={skill} /> },
          data
            ? {
                title: "Verdict",
                cell: (skill) => (
                  <small>
                    {isChosen(skill) ? "Chosen" : capitalised(weighed(skill)?.reason ?? "")}
                  </small>
                ),
              }
            : {
                title: "Terms",
                cell: ({ cooldownTicks, rangeM }) =>
                  `Every ${ticksAsTime(cooldownTicks)}, within ${rangeM.toFixed(1)} m`,
              },
        ]}
      />
      {data?.lastChoice && (
        <small>
          It last chose at tick {data.lastChoice.tick.toString()}.{" "}
          {capitalised(data.lastChoice.summary)}
        </small>
      )}
    </Panel>
  );
}
