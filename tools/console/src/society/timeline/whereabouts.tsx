import { RowVerdict, type WeighedRow } from "@proto/society_days";

import { api } from "../../api/clients";
import { usePoll } from "../../api/poll";
import { href } from "../../app/route";
import { Dialog } from "../../ui/dialog";
import { Badge } from "../../ui/layout";
import { Loaded } from "../../ui/states";
import { Table } from "../../ui/table";
import { capitalised, spaced, wordOf } from "../../ui/text";
import { Why } from "../../ui/why";
import { clockOf } from "../../world/calendar";
import { When, Who } from "../../world/links";
import { world } from "../../world/world";

/** With no time, it is now. */
export interface Moment {
  personId: bigint;
  timeMs?: bigint;
}

/** The answer, without the sentences about single rows, which the table has. */
export function gistOf({ sentences, rows }: { sentences: string[]; rows: WeighedRow[] }): string[] {
  return sentences.filter((each) => !rows.some(({ sentence }) => sentence === each));
}

function Source({ row: { file, line } }: { row: WeighedRow }) {
  const text = <code class="nowrap">{`${file}:${line}`}</code>;
  return world().dev ? <a href={href("society/editor", { file, line })}>{text}</a> : text;
}

export function WhereaboutsDialog({ personId, timeMs, onClose }: Moment & { onClose: () => void }) {
  const answer = usePoll(
    (options) => {
      const when = timeMs === undefined ? undefined : ({ case: "timeMs", value: timeMs } as const);
      return api.society.explainWhereabouts({ personId, when }, options);
    },
    [personId, timeMs],
  );
  return (
    <Dialog title="Why this person is there" wide onClose={onClose}>
      <Loaded from={answer}>
        {({ person, timeMs: at, sentences, rows, caveat }) => (
          <div class="stack">
            <p>
              <Who of={person} />, at <When ms={at} />
            </p>
            <Why question="Why there?" answers={gistOf({ sentences, rows })} />
            <Table
              rows={rows}
              empty="No row of any schedule is theirs."
              marked={({ verdict }) => verdict === RowVerdict.WON}
              columns={[
                { title: "Row", cell: (row) => <Source row={row} /> },
                { title: "Role", cell: ({ role }) => spaced(role) || "their own" },
                {
                  title: "Hours",
                  cell: ({ fromMs, toMs }) =>
                    toMs > fromMs && (
                      <span class="nowrap">{`${clockOf(fromMs)}–${clockOf(toMs)}`}</span>
                    ),
                },
                { title: "Place", cell: ({ place }) => place },
                { title: "Priority", align: "right", cell: ({ priority }) => priority },
                {
                  title: "Verdict",
                  cell: ({ verdict, sentence }) => (
                    <>
                      <Badge tone={verdict === RowVerdict.WON ? "good" : "plain"}>
                        {wordOf(RowVerdict, verdict)}
                      </Badge>{" "}
                      {verdict !== RowVerdict.OTHER_HOURS && <small>{capitalised(sentence)}</small>}
                    </>
                  ),
                },
              ]}
            />
            <small>{caveat}</small>
          </div>
        )}
      </Loaded>
    </Dialog>
  );
}
