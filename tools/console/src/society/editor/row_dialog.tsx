// Editing one row. The server checks the whole world with the edit as it is typed.
import {
  EditAction,
  type EditProblem,
  type EditVerdict,
  type GetTableResponse,
  type TableRow,
} from "@proto/editor_service";
import { Code, ConnectError } from "@connectrpc/connect";
import { useState } from "preact/hooks";

import { api } from "../../api/clients";
import { sentenceOf } from "../../api/errors";
import { usePoll } from "../../api/poll";
import { Button, Form } from "../../ui/controls";
import { Dialog } from "../../ui/dialog";
import { useSettled } from "../../ui/settled";
import { Problem } from "../../ui/states";
import { capitalised, counted, spaced } from "../../ui/text";
import { changedCells, type Cells } from "./cells";
import { Picker } from "./picker";

export interface Draft {
  table: string;
  /** As it was when the dialog opened, which is the version that the edit is to. */
  content: GetTableResponse;
  action: EditAction;
  /** To change, to delete, or to copy. */
  row?: TableRow;
}

const titles: Partial<Record<EditAction, string>> = {
  [EditAction.ADD]: "Add a row to",
  [EditAction.CHANGE]: "Change a row of",
  [EditAction.DELETE]: "Delete a row of",
};

const wordsOf = ({ file, line, message }: EditProblem) => `${file}:${line}: ${message}`;

function Verdict({
  verdict: { errors, warnings, line, removed, added },
}: {
  verdict: EditVerdict;
}) {
  return (
    <>
      {line > 0 && (
        <div class="diff" role="group" aria-label="Changed lines">
          {removed.map((text, at) => (
            <pre key={`-${at}`} class="bad">{`${line + at} − ${text}`}</pre>
          ))}
          {added.map((text, at) => (
            <pre key={`+${at}`} class="good">{`${line + at} + ${text}`}</pre>
          ))}
        </div>
      )}
      {errors.length > 0 && <Problem>{errors.slice(0, 8).map(wordsOf).join("\n")}</Problem>}
      {warnings.slice(0, 8).map((warning, at) => (
        <p key={at} class="warn toned">
          {wordsOf(warning)}
        </p>
      ))}
    </>
  );
}

export function RowDialog(
  props: Draft & { onClose: () => void; onSaved: (fingerprint: string) => void },
) {
  const { table, content, action, row, onClose } = props;
  const { version, columns, file } = content;
  const [cells, setCells] = useState<Cells>(() =>
    Object.fromEntries(
      columns.map(({ name }) => {
        const text = row?.cells[name] ?? "";
        // A copy needs a key of its own.
        return [name, action === EditAction.ADD && name === "name" && text ? `${text}_copy` : text];
      }),
    ),
  );
  const [saving, setSaving] = useState(false);
  const [refusal, setRefusal] = useState<string>();
  const [stale, setStale] = useState(false);

  const editOf = (draft: Cells) => ({
    table,
    version,
    action,
    row: row?.number,
    cells:
      action === EditAction.DELETE
        ? {}
        : changedCells(action === EditAction.CHANGE ? (row?.cells ?? {}) : {}, draft),
  });
  const isEmpty = (draft: Cells) =>
    action !== EditAction.DELETE && Object.keys(editOf(draft).cells).length === 0;
  const settled = useSettled(cells, 400);
  const check = usePoll(
    async (options) =>
      isEmpty(settled) ? undefined : api.editor.checkEdit({ edit: editOf(settled) }, options),
    // eslint-disable-next-line react-hooks/exhaustive-deps -- the rest is fixed while the dialog is open
    [settled],
  );
  const verdict = settled === cells && !stale ? check.data?.verdict : undefined;
  const checking = !isEmpty(cells) && !verdict && !check.error && !stale;

  function change(name: string, text: string) {
    setRefusal(undefined);
    setCells((last) => ({ ...last, [name]: text }));
  }

  async function save() {
    setSaving(true);
    try {
      const saved = await api.editor.applyEdit({ edit: editOf(cells) });
      if (saved.applied) props.onSaved(saved.fingerprint);
      else setRefusal(saved.verdict?.errors.map(wordsOf).join("\n"));
    } catch (reason) {
      setRefusal(sentenceOf(reason));
      setStale(ConnectError.from(reason).code === Code.Aborted);
    }
    setSaving(false);
  }

  return (
    <Dialog title={`${titles[action] ?? ""} ${file}`} wide onClose={onClose}>
      <Form onSubmit={save}>
        {action !== EditAction.DELETE && (
          <div class="cells">
            {columns.map((column) => (
              <div key={column.name} class="field" title={column.help}>
                <span>
                  {capitalised(spaced(column.name))} {column.required && <small>required</small>}
                </span>
                <Picker
                  column={column}
                  value={cells[column.name] ?? ""}
                  onChange={(text) => change(column.name, text)}
                />
                <small class="clipped">{column.help}</small>
              </div>
            ))}
          </div>
        )}
        <div class="stack verdict">
          {verdict && <Verdict verdict={verdict} />}
          {action === EditAction.DELETE && file === "people.csv" && (
            <p class="warn toned">
              Somebody who is already in the world lives on, with their roles. To be rid of them,
              kill them too.
            </p>
          )}
          {(check.error ?? refusal) && <Problem>{refusal ?? sentenceOf(check.error)}</Problem>}
          <footer class="row">
            <span class="grow muted" role="status">
              {checking && "Checking the whole world with this edit…"}
              {verdict &&
                (verdict.errors.length > 0
                  ? counted(verdict.errors.length, "error")
                  : "The world loads with this edit.")}
            </span>
            <Button onClick={onClose}>{stale ? "Close, and read it again" : "Cancel"}</Button>
            <Button
              tone={action === EditAction.DELETE ? "danger" : "primary"}
              disabled={saving || verdict?.errors.length !== 0}
            >
              {action === EditAction.DELETE ? "Delete and reload" : "Save and reload"}
            </Button>
          </footer>
        </div>
      </Form>
    </Dialog>
  );
}
