// Commands that must not happen twice, such as a purchase. Each has an id, and is sent again until
// the sheet shows that it is committed. Only one is in doubt at a time.
import { RefusalReason } from "@proto/refusal";
import { Presence, type Update } from "@proto/update";

import type { Action, Answer } from "./link";

interface Entry {
  /** It is called for each sending, since a new stream has new ids for items. */
  build: () => Action;
  answer: (answer: Answer) => void;
  id?: bigint;
  sent?: boolean;
}

export class OnceQueue {
  private readonly entries: Entry[] = [];
  /** As the present stream's sheet gives it. */
  private committedId?: bigint;
  private highestId = 0n;
  private presence = Presence.UNSPECIFIED;

  constructor(private readonly send: (action: Action, id: bigint) => Promise<Answer>) {}

  add(build: () => Action): Promise<Answer> {
    return new Promise((answer) => {
      this.entries.push({ build, answer });
      this.advance();
    });
  }

  /** For each new stream. */
  restart(): void {
    this.committedId = undefined;
    this.doubt();
  }

  observe({ sheet, presence }: Update): void {
    this.presence = presence;
    if (presence === Presence.SECTOR_LOST) this.doubt();
    if (sheet) this.committedId = sheet.lastCommandId;
    this.advance();
  }

  private doubt(): void {
    if (this.entries[0]) this.entries[0].sent = false;
  }

  private finish(answer: Answer): void {
    this.entries.shift()?.answer(answer);
    this.advance();
  }

  private advance(): void {
    const [entry] = this.entries;
    const { committedId } = this;
    if (!entry || committedId === undefined) return;
    if (entry.id === undefined) {
      this.highestId = (committedId > this.highestId ? committedId : this.highestId) + 1n;
      entry.id = this.highestId;
    } else if (committedId >= entry.id) {
      this.finish(undefined);
      return;
    } else if (entry.sent || this.presence !== Presence.IN_SECTOR) return;

    entry.sent = true;
    void this.send(entry.build(), entry.id).then((refusal) => {
      if (this.entries[0] !== entry) return;
      if (!refusal || refusal.reason === RefusalReason.REPEATED) entry.answer(undefined);
      else if (refusal.reason === RefusalReason.SECTOR_LOST) entry.sent = false;
      else this.finish(refusal);
    });
  }
}
