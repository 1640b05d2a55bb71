import { Code } from "@connectrpc/connect";
import { Ghost } from "lucide-preact";
import type { ComponentType } from "preact";

import { sentenceOf } from "../api/errors";
import { href, idParam } from "../app/route";
import { Panel } from "../ui/layout";
import { Empty, Loaded } from "../ui/states";
import { EventFeed } from "../world/events";
import { BrainGraph } from "./brain/brain_graph";
import { NodeCard } from "./brain/node_card";
import { Blackboard, Breakpoints, BrainLog, Plans } from "./brain/panels";
import { useBrain } from "./brain/use_brain";
import { Finder } from "./finder";
import { HoldButtons, useDebugState } from "./hold";
import { EntityActs, Identity } from "./identity";
import { Choices } from "./panels/choices";
import { Belongings, Roles, Scenarios, Stats } from "./panels/record";
import { Senses } from "./panels/senses";
import { Skills } from "./panels/skills";
import { Squad } from "./panels/squad";
import { Surroundings } from "./panels/surroundings";
import { Threat } from "./panels/threat";
import { Today } from "./panels/today";
import { Vitals } from "./panels/vitals";
import { useEntity, type Subject } from "./subject";

// A new panel goes in one of these lists.
const facts: ComponentType<Subject>[] = [Surroundings, Vitals, Roles, Belongings, Scenarios, Stats];
const reasons: ComponentType<Subject>[] = [Today, Threat, Skills, Senses, Choices, Squad];

function Inspection(subject: Subject) {
  const { entity, details } = subject;
  const debugging = useDebugState(entity.sector);
  const brain = useBrain(entity.id, details.graph !== "");
  const all = (panels: ComponentType<Subject>[]) =>
    panels.map((Each, at) => <Each key={at} {...subject} />);
  return (
    <div class="split inspector">
      <aside class="side">{all(facts)}</aside>
      <div class="centre">
        <header class="row">
          <Identity entity={entity} />
          <EntityActs entity={entity} />
          <HoldButtons state={debugging} />
        </header>
        {details.graph !== "" && (
          <Loaded from={brain}>
            {(data) => <BrainGraph brain={data} entity={entity} debugging={debugging} />}
          </Loaded>
        )}
        <div class="reasons">{all(reasons)}</div>
      </div>
      <aside class="side">
        {brain.data && <NodeCard brain={brain.data} entity={entity} debugging={debugging} />}
        <Breakpoints entityId={entity.id} debugging={debugging} />
        {brain.data && (
          <>
            <Plans brain={brain.data} />
            <Blackboard brain={brain.data} />
            <BrainLog brain={brain.data} />
          </>
        )}
        <Panel title="Events">
          <EventFeed filter={{ entityId: entity.id }} most={20} empty="None lately." />
        </Panel>
      </aside>
    </div>
  );
}

function Inspected({ id }: { id: bigint }) {
  const subject = useEntity(id);
  const code = subject.error?.code;
  if (code === Code.NotFound || code === Code.FailedPrecondition) {
    return (
      <Empty icon={Ghost}>
        <p>{sentenceOf(subject.error)}</p>
        <a href={href("society/ledger", { victim_id: id })}>
          Look for them in the ledger of deaths
        </a>
      </Empty>
    );
  }
  return <Loaded from={subject}>{(data) => <Inspection {...data} />}</Loaded>;
}

export function InspectorView() {
  const id = idParam("id");
  return id === 0n ? <Finder /> : <Inspected key={id} id={id} />;
}
