import { Channel } from "@proto/company";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { Button, Form, Input, isTyping, Select } from "../../ui/controls";
import { capitalised, wordOf } from "../../ui/text";
import { attack, foeOf } from "../deeds";
import type { Playing } from "../game";
import type { Entry } from "../journal";

/** Whoever speaks in the middle of a fight can be helped. */
function Help({ speakerId, ...playing }: Playing & { speakerId: bigint }) {
  const foe = foeOf(playing.picture.watched(), speakerId);
  if (!foe) return null;
  return (
    <Button small tone="primary" onClick={() => attack(playing, foe.id)}>
      Help
    </Button>
  );
}

function Log(playing: Playing) {
  const entries = playing.game.journal.entries.value;
  const list = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);
  useLayoutEffect(() => {
    if (atEnd.current) list.current?.scrollTo(0, list.current.scrollHeight);
  }, [entries]);
  const isLatest = ({ key, speaker }: Entry) =>
    entries.findLast((each) => each.sort === "line" && each.speaker?.id === speaker?.id)?.key ===
    key;
  return (
    <div
      ref={list}
      role="log"
      aria-label="Journal"
      tabIndex={0}
      onScroll={({ currentTarget: box }) =>
        (atEnd.current = box.scrollHeight - box.scrollTop - box.clientHeight < 24)
      }
    >
      <p class="receipt">
        Click the ground or use <kbd>WASD</kbd> to move. Click a monster to fight it, a person to
        talk, and a door or a gate to go through.
      </p>
      {entries.map((entry) => (
        <p key={entry.key} class={entry.sort}>
          {entry.channel && <small>[{entry.channel}] </small>}
          {entry.speaker?.name && (
            <strong>
              <bdi>{entry.speaker.name}</bdi>:{" "}
            </strong>
          )}
          <bdi>{entry.text}</bdi>{" "}
          {entry.speaker && isLatest(entry) && <Help {...playing} speakerId={entry.speaker.id} />}
        </p>
      ))}
    </div>
  );
}

export function Chat(playing: Playing) {
  const { game, picture } = playing;
  const [channel, setChannel] = useState(Channel.SAY);
  const [name, setName] = useState("");
  const [text, setText] = useState("");
  const box = useRef<HTMLDivElement>(null);
  const open = (picture.welcome.value.limits?.channels ?? []).filter(({ burst }) => burst > 0);

  useEffect(() => {
    function press(event: KeyboardEvent) {
      const input = box.current?.querySelector<HTMLElement>("input[aria-label=Message]");
      const onControl = event.target instanceof Element && event.target.closest("button, a");
      if (event.key === "Escape" && event.target === input) input?.blur();
      if (event.key !== "Enter" || isTyping(event) || onControl) return;
      event.preventDefault();
      input?.focus();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);

  async function say() {
    if (text.trim() === "") return;
    const to =
      channel === Channel.WHISPER ? { player: { case: "name" as const, value: name } } : undefined;
    setText("");
    const accepted = await game.command({ case: "chat", value: { channel, text, to } });
    if (!accepted) setText((typed) => typed || text);
  }

  return (
    <div ref={box} class="float south west talk">
      <Log {...playing} />
      <Form class="row" onSubmit={say}>
        <Select
          label="Channel"
          value={String(channel)}
          onChange={(value) => setChannel(Number(value))}
          choices={open.map((each) => [
            String(each.channel),
            capitalised(wordOf(Channel, each.channel)),
          ])}
        />
        {channel === Channel.WHISPER && (
          <Input label="To" placeholder="To" value={name} onChange={setName} required />
        )}
        <Input label="Message" placeholder="Press Enter to chat" value={text} onChange={setText} />
        <Button>Send</Button>
      </Form>
    </div>
  );
}
