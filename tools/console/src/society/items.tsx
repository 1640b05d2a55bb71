// The item ledger: how much of everything there is, and one holder's transfers.
import type { ItemFlow } from "@proto/admin_service";

import { api } from "../api/clients";
import { usePoll } from "../api/poll";
import { idParam, setParams } from "../app/route";
import { Panel } from "../ui/layout";
import { Empty, Loaded } from "../ui/states";
import { Pager, Table, usePaging } from "../ui/table";
import { number, spaced } from "../ui/text";
import { EntitySearch } from "../world/entity_search";
import { When, Who } from "../world/links";

function flows(list: ItemFlow[]) {
  return (
    <small>
      {list.map(({ reason, count }) => `${spaced(reason)} ${number(BigInt(count))}`).join(", ")}
    </small>
  );
}

function Totals() {
  // It reads a whole table, so it is asked for once.
  const list = usePoll((options) => api.admin.listItemTotals({}, options), []);
  return (
    <Panel title="In the world">
      <Loaded from={list}>
        {({ totals }) => (
          <Table
            rows={totals}
            empty="Nobody has ever held anything."
            columns={[
              { title: "Item", cell: ({ item }) => spaced(item) },
              { title: "Held", align: "right", cell: ({ held }) => number(BigInt(held)) },
              { title: "Made by", cell: ({ sources }) => flows(sources) },
              { title: "Destroyed by", cell: ({ sinks }) => flows(sinks) },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}

function Transfers({ id }: { id: bigint }) {
  const paging = usePaging(id.toString());
  const { pageToken } = paging;
  const list = usePoll(
    (options) =>
      api.admin.listTransfers(
        { holder: { key: { case: "id", value: id } }, pageSize: 25, pageToken },
        options,
      ),
    [id, pageToken],
    3000,
  );
  return (
    <Loaded from={list}>
      {({ transfers, nextPageToken }) => (
        <>
          <Table
            rows={transfers}
            empty="They have never gained or lost anything."
            columns={[
              { title: "When", cell: ({ timeMs }) => <When ms={timeMs} /> },
              { title: "Items", cell: ({ count, item }) => `${number(count)} ${spaced(item)}` },
              {
                title: "From",
                cell: (row) => <Who of={{ id: row.giverId, name: row.giverName }} />,
              },
              { title: "To", cell: (row) => <Who of={{ id: row.takerId, name: row.takerName }} /> },
              { title: "Reason", cell: ({ reason }) => spaced(reason) },
            ]}
          />
          <Pager paging={paging} next={nextPageToken} />
        </>
      )}
    </Loaded>
  );
}

export function Items() {
  const id = idParam("holder");
  return (
    <div class="columns">
      <Totals />
      <Panel title="Transfers">
        <EntitySearch
          label="Holder"
          placeholder="A player, a person or a container"
          onPick={(entity) => setParams({ holder: entity.id })}
        />
        {id === 0n ? (
          <Empty>Choose a holder, to see all that they have gained and lost.</Empty>
        ) : (
          <Transfers id={id} />
        )}
      </Panel>
    </div>
  );
}
