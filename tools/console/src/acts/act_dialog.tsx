import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import { mayAct } from "../api/access";
import { sentenceOf } from "../api/errors";
import { Button, Form } from "../ui/controls";
import { Dialog } from "../ui/dialog";
import { Problem } from "../ui/states";
import { toast } from "../ui/toasts";
import type { Act } from "./act";
import { ActField } from "./fields";
import type { Texts } from "./request";

type Given = Record<string, string | number | bigint>;

/** It is the application's, so that it outlives the row or the panel that opened it. */
const opened = signal<{ act: Act; given: Given }>();

/** Opens an act's form, with some of its fields filled. A viewer sees none. */
export function ActButton(props: { act: Act; given?: Given; children?: ComponentChildren }) {
  const { act, given = {}, children } = props;
  if (!mayAct.value) return null;
  return (
    <Button
      small
      tone={act.danger ? "danger" : undefined}
      title={act.about}
      onClick={() => (opened.value = { act, given })}
    >
      {children ?? act.title}
    </Button>
  );
}

function ActForm({ act, given }: { act: Act; given: Given }) {
  const [texts, setTexts] = useState<Texts>(() => ({
    ...act.defaults?.(),
    ...Object.fromEntries(Object.entries(given).map(([name, value]) => [name, String(value)])),
  }));
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string>();
  const close = () => opened.peek()?.given === given && (opened.value = undefined);

  async function submit() {
    setBusy(true);
    setProblem(undefined);
    try {
      toast(await act.run(texts));
      close();
    } catch (reason) {
      if (opened.peek()?.given === given) setProblem(sentenceOf(reason));
      else toast(sentenceOf(reason), "bad");
    }
    setBusy(false);
  }

  return (
    <Dialog title={act.title} onClose={close}>
      <Form onSubmit={submit}>
        <p class="muted">{act.about}</p>
        {act.request.fields.map((field) => (
          <ActField
            key={field.name}
            field={field}
            help={act.help?.[field.name]}
            value={texts[field.name] ?? ""}
            onChange={(text) => setTexts((last) => ({ ...last, [field.name]: text }))}
          />
        ))}
        {problem && <Problem>{problem}</Problem>}
        <footer>
          <Button onClick={close}>Cancel</Button>
          <Button tone={act.danger ? "danger" : "primary"} disabled={busy}>
            {busy && <i class="spinner" />}
            {act.title}
          </Button>
        </footer>
      </Form>
    </Dialog>
  );
}

export function ActDialog() {
  return opened.value ? <ActForm {...opened.value} /> : null;
}
