import type { PoolSummary } from "@proto/society_posts";
import { Tent } from "lucide-preact";

import { ActButton } from "../acts/act_dialog";
import { worldActs } from "../acts/catalogue";
import { api } from "../api/clients";
import { usePoll } from "../api/poll";
import { href } from "../app/route";
import { Facts, Meter, Panel } from "../ui/layout";
import { Empty, Loaded } from "../ui/states";
import { Pager, Table, usePaging } from "../ui/table";
import { capitalised, number, spaced } from "../ui/text";
import { When, Who } from "../world/links";

function Pool({ summary }: { summary: PoolSummary }) {
  const { pool, size, memberCount, members, refillMs, waiting, waitingCount } = summary;
  const roles = [...new Set(waiting.map(({ role }) => spaced(role)))].join(", ");
  return (
    <Panel
      title={capitalised(spaced(pool))}
      tools={
        <>
          <a href={href("society/timeline", { pool })}>Their day</a>
          {memberCount < size && (
            <ActButton act={worldActs.refillPool} given={{ pool }}>
              Refill
            </ActButton>
          )}
        </>
      }
    >
      <Meter
        label="Members"
        value={memberCount}
        most={size}
        tone={memberCount < size / 2 ? "bad" : "good"}
      />
      <Facts
        of={[
          ["Sector", summary.sector],
          ["Next newcomer", refillMs > 0n ? <When ms={refillMs} /> : "none is sent for"],
          ["Newcomers so far", number(summary.newcomers)],
          ["Vacancies waiting", waitingCount > 0 ? `${waitingCount}: ${roles}` : "none"],
          ["Kept back for essential posts", summary.reservations],
        ]}
      />
      <Table
        rows={members}
        empty="It is empty."
        columns={[
          { title: "Longest waiting first", cell: ({ person }) => <Who of={person} /> },
          { title: "Specialisation", cell: ({ specialisation }) => spaced(specialisation) },
        ]}
      />
    </Panel>
  );
}

export function Pools() {
  const paging = usePaging();
  const { pageToken } = paging;
  const list = usePoll(
    (options) => api.society.listPools({ pageSize: 12, pageToken }, options),
    [pageToken],
    2000,
  );
  return (
    <Loaded from={list}>
      {({ pools, nextPageToken }) => (
        <>
          {pools.length === 0 && <Empty icon={Tent}>This world has no pools of wanderers.</Empty>}
          <div class="columns">
            {pools.map((summary) => (
              <Pool key={summary.pool} summary={summary} />
            ))}
          </div>
          <Pager paging={paging} next={nextPageToken} />
        </>
      )}
    </Loaded>
  );
}
