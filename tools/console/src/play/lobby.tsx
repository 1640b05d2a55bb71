// Choosing or making a character.
import { Code } from "@connectrpc/connect";
import type { Character } from "@proto/character_service";
import { Swords, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";

import { characters } from "../api/clients";
import { sentenceOf } from "../api/errors";
import { refreshAll, usePoll } from "../api/poll";
import { Button, Field, Form, IconButton, Input, Select } from "../ui/controls";
import { Badge } from "../ui/layout";
import { Loaded, Problem } from "../ui/states";
import { spaced } from "../ui/text";
import { world } from "../world/world";
import { account, farewell, join, setAccount } from "./seat";

function asPlayer(token: string): { headers: Record<string, string> } {
  return { headers: token === "" ? {} : { authorization: `Bearer ${token}` } };
}

function report(reason: unknown) {
  farewell.value = sentenceOf(reason);
}

function CharacterRow({ character }: { character: Character }) {
  const { id, name, level, kind, map, online } = character;
  function remove() {
    if (!confirm(`Delete ${name} for good?`)) return;
    characters
      .deleteCharacter({ characterId: id }, asPlayer(account.value))
      .then(refreshAll, report);
  }
  return (
    <li class="row">
      <span class="grow">
        <strong>{name}</strong> {online && <Badge tone="info">online</Badge>}
        <br />
        <small>
          Level {level} {spaced(kind)}, in {spaced(map)}
        </small>
      </span>
      <Button title={`Play ${name}`} onClick={() => join(id)}>
        {online ? "Take over" : "Play"}
      </Button>
      <IconButton icon={Trash2} label={`Delete ${name}`} onClick={remove} />
    </li>
  );
}

function NewCharacter({ kinds, starts }: { kinds: string[]; starts: string[] }) {
  const [name, setName] = useState(() => `Traveller${100 + Math.floor(Math.random() * 900)}`);
  const [kind, setKind] = useState(kinds[0] ?? "");
  const [start, setStart] = useState(starts[0] ?? "");
  const [busy, setBusy] = useState(false);
  function enter() {
    setBusy(true);
    characters
      .createCharacter({ name, kind, start }, asPlayer(account.value))
      .then(({ character }) => character && join(character.id), report)
      .finally(() => setBusy(false));
  }
  return (
    <Form onSubmit={enter}>
      <Field label="Name">
        <Input value={name} onChange={setName} required />
      </Field>
      <div class="pair">
        <Field label="Kind">
          <Select
            value={kind}
            onChange={setKind}
            choices={kinds.map((each) => [each, spaced(each)])}
          />
        </Field>
        <Field label="Start">
          <Select
            value={start}
            onChange={setStart}
            choices={starts.map((each) => [each, spaced(each)])}
          />
        </Field>
      </div>
      <Button tone="primary" icon={Swords} disabled={busy}>
        Enter the world
      </Button>
    </Form>
  );
}

function Account() {
  const [draft, setDraft] = useState(account.value);
  const { dev } = world();
  return (
    <Form class="account" onSubmit={() => setAccount(draft.trim())}>
      <Field
        label={dev ? "Account" : "Player's token"}
        help={
          dev
            ? "Under --dev, any name will do."
            : "From your login service, or: yonder token player NAME"
        }
      >
        <Input
          type={dev ? "text" : "password"}
          placeholder={dev ? "dev" : ""}
          value={draft}
          onChange={setDraft}
        />
      </Field>
      <Button>Use</Button>
    </Form>
  );
}

export function Lobby() {
  const token = account.value;
  const roster = usePoll(
    async (options) => {
      const call = { ...options, ...asPlayer(token) };
      const [list, choices] = await Promise.all([
        characters.listCharacters({}, call),
        characters.getCreationOptions({}, call),
      ]);
      return { ...choices, characters: list.characters };
    },
    [token],
    2000,
  );
  const needsToken = token === "" && roster.error?.code === Code.Unauthenticated;
  return (
    <div class="page">
      <div class="card stack lobby">
        <h1>Play</h1>
        <p class="muted">The console joins as any game client does, through the game protocol.</p>
        {farewell.value && <Problem>{farewell.value}</Problem>}
        {!needsToken && (
          <Loaded from={roster}>
            {({ characters: list, kinds, starts, charactersPerAccount }) => (
              <>
                {list.length > 0 && (
                  <ul class="stack" aria-label="Characters">
                    {list.map((character) => (
                      <CharacterRow key={character.id} character={character} />
                    ))}
                  </ul>
                )}
                {list.length < charactersPerAccount && (
                  <NewCharacter kinds={kinds} starts={starts} />
                )}
              </>
            )}
          </Loaded>
        )}
        <Account />
      </div>
    </div>
  );
}
