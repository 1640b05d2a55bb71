// What has happened to the character, as lines of text and as numbers over heads.
import { signal } from "@preact/signals";
import { Channel } from "@proto/company";
import { StrikeResult, type Strike } from "@proto/entity";
import { QuestChange, type QuestChanged } from "@proto/quest";
import type { Receipt } from "@proto/receipt";
import type { Update } from "@proto/update";

import { palette } from "../ui/palette";
import { counted, number, spaced, wordOf } from "../ui/text";
import type { Picture } from "./picture";

export interface Entry {
  key: number;
  sort: "line" | "chat" | "receipt" | "refusal" | "notice";
  text: string;
  speaker?: { id: bigint; name: string };
  /** Of chat that is not said aloud. */
  channel?: string;
}

const mostEntries = 200;

function questSentence(
  { quest, change, name }: QuestChanged,
  picture: Picture,
): string | undefined {
  const entry = picture.sheet.value?.journal.find((each) => each.quest === quest);
  const sentences: Partial<Record<QuestChange, string>> = {
    [QuestChange.BEGAN]: "begun.",
    [QuestChange.OBJECTIVE]: `done: ${spaced(name)}.`,
    [QuestChange.CLUE]: entry?.clues.find((clue) => clue.name === name)?.text ?? "a new clue.",
    [QuestChange.RECAST]: "somebody has died, and another takes their place.",
    [QuestChange.ENDED]: entry?.ending === name ? entry.text : "over.",
    [QuestChange.ABANDONED]: "abandoned.",
  };
  return sentences[change] && `${entry?.title ?? spaced(quest)}: ${sentences[change]}`;
}

function sentenceFor({ event }: Receipt, picture: Picture): string | undefined {
  const names = picture.names.value;
  switch (event.case) {
    case "killed":
      return `You killed ${spaced(event.value.victimName)}.`;
    case "died":
      return `You died: ${spaced(event.value.cause)}.`;
    case "crossed":
      return `You passed through the gate to ${spaced(event.value.toMap)}.`;
    case "itemsMoved": {
      const { gained, lost, reason } = event.value;
      const parts = [
        ...(gained.length > 0 ? [`gained ${names.stacks(gained)}`] : []),
        ...(lost.length > 0 ? [`parted with ${names.stacks(lost)}`] : []),
      ];
      return `You ${parts.join(" and ")} (${spaced(reason)}).`;
    }
    case "experienceChanged": {
      const { change, level } = event.value;
      const amount = change < 0n ? `lost ${number(-change)}` : `gained ${number(change)}`;
      return `You ${amount} experience, and are level ${level}.`;
    }
    case "performed":
      return event.value.reply || `Done: ${spaced(event.value.command)}.`;
    case "uncovered":
      return `You found out a secret of ${event.value.personName}: ${event.value.title || spaced(event.value.role)}.`;
    case "questChanged":
      return questSentence(event.value, picture);
    case undefined:
      return undefined;
  }
}

function markFor({ result, damage, absorbed, healing }: Strike, onOwn: boolean) {
  if (result === StrikeResult.MISSED || result === StrikeResult.IMMUNE) {
    return { text: wordOf(StrikeResult, result), colour: palette.muted };
  }
  if (healing > 0) return { text: `+${healing}`, colour: palette.good };
  if (damage === 0) return absorbed > 0 ? { text: `${absorbed}`, colour: palette.info } : undefined;
  const text = `${damage + absorbed}${result === StrikeResult.CRITICAL ? "!" : ""}`;
  return { text, colour: onOwn ? palette.bad : "#ffffff" };
}

export class Journal {
  readonly entries = signal<Entry[]>([]);
  private lastKey = 0;

  add(entry: Omit<Entry, "key">): void {
    const last = this.entries.peek().at(-1);
    if (entry.sort === "refusal" && last?.text === entry.text) return;
    this.entries.value = [...this.entries.peek(), { ...entry, key: ++this.lastKey }].slice(
      -mostEntries,
    );
  }

  /** After the picture has taken the update. */
  record(update: Update, picture: Picture, now: number): void {
    const scene = picture.scene.value;
    const ownId = picture.welcome.value.characterId;
    for (const strike of update.strikes) {
      const figure = scene?.find(strike.targetId);
      const mark = markFor(strike, strike.targetId === ownId);
      if (figure && mark) scene?.float(figure, mark.text, mark.colour, now);
    }
    for (const { speakerId, speakerName, text } of update.lines) {
      this.add({ sort: "line", text, speaker: { id: speakerId, name: speakerName } });
    }
    for (const { speakerId, speakerName, text, channel } of update.chat) {
      const aloud = channel === Channel.SAY;
      const speaker = { id: speakerId, name: speakerName };
      this.add({
        sort: "chat",
        text,
        speaker,
        channel: aloud ? undefined : wordOf(Channel, channel),
      });
      const figure = scene?.find(speakerId);
      if (figure && aloud) scene?.say(figure, text, now);
    }
    if (update.chatDropped > 0) {
      this.add({
        sort: "notice",
        text: `You missed ${counted(update.chatDropped, "line")} of chat.`,
      });
    }
    for (const text of update.announcements)
      this.add({ sort: "notice", text, channel: "announcement" });
    for (const receipt of update.receipts) {
      const text = sentenceFor(receipt, picture);
      if (text) this.add({ sort: "receipt", text });
    }
  }
}
