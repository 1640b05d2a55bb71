import { QuestStatus, type JournalEntry, type Objective } from "@proto/quest";
import { Circle, CircleCheck } from "lucide-preact";

import { Button } from "../../ui/controls";
import { Badge, Panel } from "../../ui/layout";
import { spaced, wordOf } from "../../ui/text";
import { shownName } from "../../world/entities";
import { talk } from "../deeds";
import type { Playing } from "../game";

function Task({ objective, ...playing }: Playing & { objective: Objective }) {
  const { game, picture } = playing;
  const { text, done, optional, count, needed, personIds, map, position } = objective;
  const people = personIds.flatMap((id) => picture.watched().find(id) ?? []);
  const isHere = map === picture.map.value?.name;
  const Mark = done ? CircleCheck : Circle;
  return (
    <li class={done ? "done" : ""}>
      <Mark size={13} aria-label={done ? "Done" : "To do"} /> {text}
      {needed > 1 && ` (${count} of ${needed})`}
      {optional && <small> optional</small>}
      {!done && map !== "" && !isHere && <small> on the map {spaced(map)}</small>}
      <div class="row">
        {!done && isHere && (
          <Button small onClick={() => game.move({ case: "moveTo", value: { goal: position } })}>
            Go there
          </Button>
        )}
        {people.map((person) => (
          <Button key={person.id} small onClick={() => talk(playing, person)}>
            Talk to {shownName(person)}
          </Button>
        ))}
      </div>
    </li>
  );
}

function Quest({ entry, ...playing }: Playing & { entry: JournalEntry }) {
  const { quest, title, status, text, objectives, clues, statements } = entry;
  const isOpen = status === QuestStatus.OPEN;
  const abandon = () => playing.game.command({ case: "abandonQuest", value: { quest } });
  return (
    <details class="quest" open={isOpen}>
      <summary>
        <b>{title || spaced(quest)}</b>{" "}
        {!isOpen && (
          <Badge tone={status === QuestStatus.SUCCEEDED ? "good" : "bad"}>
            {wordOf(QuestStatus, status)}
          </Badge>
        )}
      </summary>
      <p>{text}</p>
      <ul>
        {objectives.map((objective) => (
          <Task key={objective.name} objective={objective} {...playing} />
        ))}
      </ul>
      {clues.map((clue) => (
        <blockquote key={clue.name}>{clue.text}</blockquote>
      ))}
      {statements.map((statement, at) => (
        <blockquote key={at}>
          <bdi>{statement.speakerName}</bdi>: {statement.text}
        </blockquote>
      ))}
      {isOpen && (
        <Button small onClick={() => confirm(`Give up "${title}"?`) && abandon()}>
          Abandon
        </Button>
      )}
    </details>
  );
}

export function Quests(playing: Playing) {
  const journal = playing.picture.sheet.value?.journal ?? [];
  if (journal.length === 0) return null;
  return (
    <Panel title="Journal">
      {[...journal].reverse().map((entry) => (
        <Quest key={entry.quest} entry={entry} {...playing} />
      ))}
    </Panel>
  );
}
