import { LeftoverFate, ReloadResult, type ReloadReport } from "@proto/content_service";

import { ActButton } from "../acts/act_dialog";
import { clusterActs } from "../acts/catalogue";
import { api } from "../api/clients";
import { usePoll } from "../api/poll";
import { Badge, Panel } from "../ui/layout";
import { Empty, Loaded, Problem } from "../ui/states";
import { Table } from "../ui/table";
import { counted, duration, wordOf } from "../ui/text";

function LastReload({ report }: { report?: ReloadReport }) {
  if (!report) return <Empty>This process has not been asked for one.</Empty>;
  const { result, reasons, errors, warnings, processes, tookMs } = report;
  const problems = [...errors, ...warnings].slice(0, 100);
  return (
    <>
      <p>
        <Badge tone={reasons.length > 0 ? "bad" : "good"}>{wordOf(ReloadResult, result)}</Badge> by{" "}
        {counted(processes, "process", "processes")}, in {duration(tookMs)}
      </p>
      {reasons.length > 0 && <Problem>{reasons.join("\n")}</Problem>}
      <Table
        rows={problems}
        empty="It found no errors, and gave no warnings."
        columns={[
          {
            title: "Sort",
            cell: (row) =>
              errors.includes(row) ? (
                <Badge tone="bad">error</Badge>
              ) : (
                <Badge tone="warn">warning</Badge>
              ),
          },
          { title: "Where", cell: ({ file, line }) => <code>{`${file}:${line}`}</code> },
          { title: "What", cell: ({ message }) => message },
        ]}
      />
    </>
  );
}

function Leftovers() {
  const list = usePoll((options) => api.content.listLeftovers({}, options), []);
  return (
    <Panel title="Stored, and no longer in the content">
      <Loaded from={list}>
        {({ leftovers, cutShort }) => (
          <>
            <Table
              rows={leftovers}
              empty="Nothing."
              columns={[
                { title: "Sector", cell: ({ sector }) => sector },
                { title: "What", cell: ({ what }) => what },
                { title: "Records", align: "right", cell: ({ count }) => count },
                {
                  title: "They are",
                  cell: ({ fate }) => <Badge>{wordOf(LeftoverFate, fate)}</Badge>,
                },
              ]}
            />
            {cutShort && <small>There are more than these.</small>}
          </>
        )}
      </Loaded>
    </Panel>
  );
}

export function Content() {
  const content = usePoll((options) => api.content.getContent({}, options), [], 2000);
  return (
    <Loaded from={content}>
      {({ fingerprint, processes, lastReload }) => (
        <>
          <Panel title="What each process runs" tools={<ActButton act={clusterActs.reload} />}>
            <Table
              rows={processes}
              empty="None has reported yet."
              columns={[
                { title: "Process", cell: ({ name }) => name },
                { title: "Role", cell: ({ role }) => role },
                {
                  title: "Content",
                  cell: (row) => (
                    <>
                      <code>{row.fingerprint}</code>{" "}
                      {row.fingerprint !== fingerprint && <Badge tone="warn">differs</Badge>}
                    </>
                  ),
                },
                {
                  title: "Last heard",
                  align: "right",
                  cell: ({ silenceMs }) => `${duration(silenceMs)} ago`,
                },
              ]}
            />
          </Panel>
          <Panel title="The last reload">
            <LastReload report={lastReload} />
          </Panel>
          <Leftovers />
        </>
      )}
    </Loaded>
  );
}
