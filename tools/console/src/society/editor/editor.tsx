import { EditAction, type TableFile, type TableRow } from "@proto/editor_service";
import { Copy, Lock, Pencil, Plus, Trash2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";

import { api } from "../../api/clients";
import { refreshAll, usePoll } from "../../api/poll";
import { param, setParams } from "../../app/route";
import { Button, IconButton } from "../../ui/controls";
import { TextFilter } from "../../ui/filters";
import { Badge, Panel } from "../../ui/layout";
import { Empty, Loaded, Problem } from "../../ui/states";
import { Pager, Table, usePaging } from "../../ui/table";
import { world } from "../../world/world";
import { RowDialog, type Draft } from "./row_dialog";

/** How the saved file stands, from its saving until the world runs on it. */
function Reloading({ fingerprint }: { fingerprint: string }) {
  const running = world().fingerprint === fingerprint;
  const { data } = usePoll(
    (options) => api.content.getContent({}, options),
    [],
    running ? undefined : 1000,
  );
  const report = data?.lastReload;
  if (running) return <Badge tone="good">Saved, and running</Badge>;
  if (report?.fingerprint === fingerprint && report.reasons.length > 0) {
    return <Problem>Saved, but not taken up: {report.reasons.join(" ")}</Problem>;
  }
  return <Badge tone="warn">Saved. Reloading…</Badge>;
}

function Rows({ table, file, onDraft }: TableFile & { onDraft: (draft: Draft) => void }) {
  const paging = usePaging(table);
  const { pageToken } = paging;
  const page = usePoll(
    (options) => api.editor.getTable({ table, pageSize: 500, pageToken }, options),
    [table, pageToken],
    5000,
  );
  const words = param("find").toLowerCase().split(/\s+/);
  const line = Number(param("line"));
  const loaded = page.data !== undefined;
  useEffect(
    () => document.querySelector(".editor tr.marked")?.scrollIntoView({ block: "center" }),
    [loaded, line],
  );

  const content = page.data;
  const draft = (action: EditAction, row?: TableRow) => () =>
    content && onDraft({ table, content, action, row });
  const matches = ({ cells }: TableRow) =>
    words.every((word) => Object.values(cells).join(" ").toLowerCase().includes(word));
  const buttons = (row: TableRow) => (
    <span class="row nowrap">
      <IconButton
        icon={Pencil}
        label={`Change line ${row.line}`}
        onClick={draft(EditAction.CHANGE, row)}
      />
      <IconButton
        icon={Copy}
        label={`Copy line ${row.line}`}
        onClick={draft(EditAction.ADD, row)}
      />
      <IconButton
        icon={Trash2}
        label={`Delete line ${row.line}`}
        onClick={draft(EditAction.DELETE, row)}
      />
    </span>
  );
  return (
    <Panel
      title={file}
      class="editor"
      tools={
        <Button small icon={Plus} onClick={draft(EditAction.ADD)}>
          Add a row
        </Button>
      }
    >
      <Loaded from={page}>
        {({ columns, rows, nextPageToken, total }) => (
          <>
            <Table
              rows={rows.filter(matches)}
              keyOf={({ number }) => number}
              marked={(row) => row.line === line}
              empty={rows.length === 0 ? "It has no rows yet." : "No row matches."}
              columns={[
                { title: "", cell: buttons },
                { title: "line", align: "right", cell: (row) => <small>{row.line}</small> },
                ...columns
                  .filter(({ name }) => rows.some(({ cells }) => name in cells))
                  .map(({ name }) => ({
                    title: name,
                    cell: ({ cells }: TableRow) => <span title={cells[name]}>{cells[name]}</span>,
                  })),
              ]}
            />
            <Pager paging={paging} next={nextPageToken} total={BigInt(total)} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}

function Tables({ tables }: { tables: TableFile[] }) {
  const [draft, setDraft] = useState<Draft>();
  const [saved, setSaved] = useState<string>();
  const shown =
    tables.find(({ file }) => file === param("file")) ??
    tables.find(({ exists }) => exists) ??
    tables[0];
  function close() {
    setDraft(undefined);
    refreshAll();
  }
  function finish(fingerprint: string) {
    setSaved(fingerprint);
    close();
  }
  return (
    <>
      <div class="row">
        {tables.map((each) => (
          <Button
            key={each.table}
            pressed={each === shown}
            onClick={() => setParams({ file: each.file, line: undefined })}
          >
            {each.file}
          </Button>
        ))}
        <TextFilter name="find" label="Find rows" />
        <span class="grow" />
        <span role="status">{saved !== undefined && <Reloading fingerprint={saved} />}</span>
      </div>
      {shown && <Rows {...shown} onDraft={setDraft} />}
      {draft && <RowDialog {...draft} onClose={close} onSaved={finish} />}
    </>
  );
}

function Available() {
  const list = usePoll((options) => api.editor.listTables({}, options), []);
  return <Loaded from={list}>{({ tables }) => <Tables tables={tables} />}</Loaded>;
}

export function Editor() {
  if (world().dev) return <Available />;
  return (
    <Empty icon={Lock}>
      <p>
        The editor writes to the world's files, so it works only on a server that runs with{" "}
        <code>--dev</code>.
      </p>
    </Empty>
  );
}
