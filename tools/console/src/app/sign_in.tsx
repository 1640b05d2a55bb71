import { useState } from "preact/hooks";

import { denial, setToken, token } from "../api/access";
import { Button, Field, Form, Input } from "../ui/controls";
import { Problem } from "../ui/states";
import { capitalised } from "../ui/text";
import { described, outage } from "../world/world";

export function enterWith(value: string): void {
  described.value = outage.value = undefined;
  setToken(value);
}

export function SignIn() {
  const [draft, setDraft] = useState("");
  const [odd, setOdd] = useState(false);
  function submit() {
    // Anything else cannot be sent in a header.
    const sendable = /^[!-~]+$/.test(draft.trim());
    setOdd(!sendable);
    if (sendable) enterWith(draft.trim());
  }
  return (
    <main>
      <Form class="card form" onSubmit={submit}>
        <h1 class="brand">Yonder</h1>
        <p class="muted">
          This server needs an admin token. A viewer's shows everything, and an operator's also
          acts.
        </p>
        {odd && <Problem>A token is one word of letters, digits and punctuation.</Problem>}
        {!odd && token.value !== "" && <Problem>{capitalised(denial.value ?? "")}</Problem>}
        <Field label="Admin token" help="It is kept until this tab is closed.">
          <Input type="password" value={draft} onChange={setDraft} required />
        </Field>
        <Button tone="primary">Sign in</Button>
        <small>
          To make one: <code>yonder token operator NAME --keys DIR</code>
        </small>
      </Form>
    </main>
  );
}
