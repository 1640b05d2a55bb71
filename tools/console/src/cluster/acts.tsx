import { ActButton } from "../acts/act_dialog";
import { clusterActs, entityActs, playerActs, worldActs } from "../acts/catalogue";
import { mayAct } from "../api/access";
import { api } from "../api/clients";
import { usePoll } from "../api/poll";
import { TextFilter, useTextFilter } from "../ui/filters";
import { Badge, Panel } from "../ui/layout";
import { Empty, Loaded } from "../ui/states";
import { Pager, Table, usePaging } from "../ui/table";
import { spaced, wallTime } from "../ui/text";

const groups = {
  Entities: entityActs,
  "The world": worldActs,
  Players: playerActs,
  "The cluster": clusterActs,
};

function AuditLog() {
  const [who, containing] = [useTextFilter("who"), useTextFilter("containing")];
  const paging = usePaging([who, containing].join("\n"));
  const { pageToken } = paging;
  const log = usePoll(
    (options) => api.admin.listAuditLog({ who, containing, pageSize: 25, pageToken }, options),
    [who, containing, pageToken],
    3000,
  );
  const brief = (text: string) => (
    <code class="brief" title={text}>
      {text}
    </code>
  );
  return (
    <Panel
      title="Audit log"
      tools={
        <>
          <TextFilter name="who" label="Operator" />
          <TextFilter name="containing" label="Request contains" />
        </>
      }
    >
      <Loaded from={log}>
        {({ entries, nextPageToken }) => (
          <>
            <Table
              rows={entries}
              keyOf={({ number }) => number}
              empty="No act matches."
              columns={[
                {
                  title: "When",
                  cell: ({ unixMs }) => <span class="nowrap">{wallTime(unixMs)}</span>,
                },
                { title: "Who", cell: (entry) => entry.who },
                { title: "Act", cell: ({ rpc }) => rpc },
                { title: "Request", cell: ({ request }) => brief(request) },
                {
                  title: "Status",
                  cell: ({ status }) => (
                    <Badge tone={status === "OK" ? "good" : status === "" ? "warn" : "bad"}>
                      {spaced(status).toLowerCase() || "under way"}
                    </Badge>
                  ),
                },
                { title: "Outcome", cell: ({ outcome, later }) => brief(later || outcome) },
              ]}
            />
            <Pager paging={paging} next={nextPageToken} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}

export function Acts() {
  return (
    <>
      {!mayAct.value && <Empty>Acts need an operator's token, and this one is a viewer's.</Empty>}
      {mayAct.value && (
        <div class="act-groups">
          {Object.entries(groups).map(([title, acts]) => (
            <Panel key={title} title={title}>
              <div class="row">
                {Object.entries(acts).map(([name, act]) => (
                  <ActButton key={name} act={act} />
                ))}
              </div>
            </Panel>
          ))}
        </div>
      )}
      <AuditLog />
    </>
  );
}
