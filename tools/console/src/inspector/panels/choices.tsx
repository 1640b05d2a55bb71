import { ChoiceVerdict, type RankedCandidate, type Ranking } from "@proto/inspect_choices";
import { useRef } from "preact/hooks";

import { api } from "../../api/clients";
import { usePoll } from "../../api/poll";
import { param, setParams } from "../../app/route";
import { Select, type Choice } from "../../ui/controls";
import { Panel } from "../../ui/layout";
import { Empty, Loaded } from "../../ui/states";
import { Table } from "../../ui/table";
import { capitalised, number, pointText, spaced } from "../../ui/text";
import { Why } from "../../ui/why";
import { Who } from "../../world/links";
import { isThinking, type Subject } from "../subject";

const mostAtFirst = 4;

function Candidates({ ranking, rows }: { ranking: Ranking; rows: RankedCandidate[] }) {
  const termsOf = ({ terms }: RankedCandidate) =>
    terms.map((term, at) => `${spaced(ranking.termNames[at] ?? "")} ${term.toFixed(2)}`).join(", ");
  return (
    <Table
      rows={rows}
      empty=""
      marked={({ verdict }) => verdict === ChoiceVerdict.CHOSEN}
      columns={[
        ranking.ofPoints
          ? { title: "Point", cell: ({ point }) => <span class="nowrap">{pointText(point)}</span> }
          : { title: "Who", cell: ({ who }) => <Who of={who} /> },
        {
          title: "Score",
          align: "right",
          cell: ({ score, terms }) => terms.length > 0 && score.toFixed(2),
        },
        {
          title: "Verdict",
          cell: (row) => (
            <small>
              {row.verdict === ChoiceVerdict.CHOSEN ? "Chosen" : capitalised(row.reason)}
              {row.terms.length > 0 && ` (${termsOf(row)})`}
            </small>
          ),
        },
      ]}
    />
  );
}

function Run({ ranking, when }: { ranking: Ranking; when: string }) {
  const { name, summary, candidates } = ranking;
  return (
    <>
      <Why question={`${capitalised(spaced(name))}, ${when}:`} answers={[summary]} />
      {candidates.length > 0 && (
        <Candidates ranking={ranking} rows={candidates.slice(0, mostAtFirst)} />
      )}
      {candidates.length > mostAtFirst && (
        <details>
          <summary>{candidates.length - mostAtFirst} more</summary>
          <Candidates ranking={ranking} rows={candidates.slice(mostAtFirst)} />
        </details>
      )}
    </>
  );
}

/** The URL's `run` is "selector.NAME" or "points.NAME". */
function namedBy(run: string) {
  const [sort, value] = run.split(".");
  if (!value) return undefined;
  return sort === "points"
    ? { case: "pointQuery" as const, value }
    : { case: "selector" as const, value };
}

function Explained({ entityId }: { entityId: bigint }) {
  const run = param("run");
  const answer = usePoll(
    (options) => api.inspect.explainChoices({ entityId, named: namedBy(run) }, options),
    [entityId, run],
    1000,
  );
  // The picker outlasts an answer, which is forgotten when another is picked.
  const choices = useRef<Choice[]>([]);
  if (answer.data) {
    const { selectors, pointQueries } = answer.data;
    choices.current = [
      ...selectors.map((name): Choice => [`selector.${name}`, `Selector: ${spaced(name)}`]),
      ...pointQueries.map((name): Choice => [`points.${name}`, `Points: ${spaced(name)}`]),
    ];
  }
  if (choices.current.length === 0 && run === "") return null;
  return (
    <Panel
      title="Choices"
      tools={
        <Select
          label="Run now"
          blank="Run one now…"
          value={run}
          choices={choices.current}
          onChange={(value) => setParams({ run: value })}
        />
      }
    >
      <Loaded from={answer}>
        {({ now, latest, reservation }) => (
          <>
            {now && <Run ranking={now} when="now" />}
            {latest.length === 0 && <Empty>It has run no selector or point query lately.</Empty>}
            {[...latest]
              .sort((a, b) => a.name.localeCompare(b.name))
              .map((ranking) => (
                <Run
                  key={`${String(ranking.ofPoints)} ${ranking.name}`}
                  ranking={ranking}
                  when={`at tick ${ranking.tick.toString()}`}
                />
              ))}
            {reservation && (
              <small>
                It has reserved {number(reservation.radiusM)} m around{" "}
                {pointText(reservation.point)}.
              </small>
            )}
          </>
        )}
      </Loaded>
    </Panel>
  );
}

export function Choices(subject: Subject) {
  return isThinking(subject) ? <Explained entityId={subject.entity.id} /> : null;
}
