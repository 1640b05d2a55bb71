import type { QuestRun, QuestSummary } from "@proto/quest_service";
import { ScrollText } from "lucide-preact";

import { ActButton } from "../acts/act_dialog";
import { worldActs } from "../acts/catalogue";
import { api } from "../api/clients";
import { usePoll } from "../api/poll";
import { Facts, Meter, Panel } from "../ui/layout";
import { Empty, Loaded } from "../ui/states";
import { Table } from "../ui/table";
import { number, spaced } from "../ui/text";
import { When, Who } from "../world/links";

function standingOf({ number: nth, goingOn, open, ending, why }: QuestRun): string {
  if (goingOn) return open ? "open to players" : "its plot is unfolding";
  if (nth === 0n) return why || "it has never run";
  return `ended as ${spaced(ending)}: ${why}`;
}

function Run({ run }: { run: QuestRun }) {
  return (
    <>
      {run.goingOn && run.steps > 0 && (
        <Meter label="Plot" value={run.stepsDone} most={run.steps} tone="info" />
      )}
      <Facts
        of={[
          ["Run", standingOf(run)],
          run.goingOn
            ? ["Runs out", <When key="end" ms={run.endsMs} />]
            : [
                "Next start",
                run.nextTryMs > 0n ? <When key="next" ms={run.nextTryMs} /> : "by an operator",
              ],
        ]}
      />
      {run.cast.length > 0 && (
        <details>
          <summary>Show the cast, which spoils it</summary>
          <Table
            rows={run.cast}
            empty="It has no parts."
            columns={[
              { title: "Part", cell: ({ part }) => spaced(part) },
              { title: "Played by", cell: ({ person }) => <Who of={person} /> },
              { title: "Cast from", cell: ({ role }) => spaced(role) },
              { title: "Died of", cell: ({ cause }) => cause },
            ]}
          />
        </details>
      )}
    </>
  );
}

function Quest({ summary }: { summary: QuestSummary }) {
  const { quest, title, ofTheWorld, players, stages, endings, run } = summary;
  return (
    <Panel
      title={title}
      tools={
        <>
          <ActButton act={worldActs.startQuest} given={{ quest }}>
            Start
          </ActButton>
          <ActButton act={worldActs.endQuest} given={{ quest }}>
            End
          </ActButton>
        </>
      }
    >
      <Facts
        of={[
          ["Cast", ofTheWorld ? "once, for the world" : "for each player"],
          ["Players who have it open", number(players)],
          ["Stages", stages.map(spaced).join(", ")],
          ["Endings", endings.map(spaced).join(", ")],
        ]}
      />
      {run && <Run run={run} />}
    </Panel>
  );
}

export function Quests() {
  const list = usePoll((options) => api.quests.listQuests({}, options), [], 2000);
  return (
    <Loaded from={list}>
      {({ quests }) => (
        <>
          {quests.length === 0 && <Empty icon={ScrollText}>This world has no quests.</Empty>}
          <div class="columns">
            {quests.map((summary) => (
              <Quest key={summary.quest} summary={summary} />
            ))}
          </div>
        </>
      )}
    </Loaded>
  );
}
