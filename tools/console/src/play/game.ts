// One character being played. It goes on while the user looks at other views.
import type { ConnectError } from "@connectrpc/connect";
import { batch, signal } from "@preact/signals";
import type { Refusal } from "@proto/refusal";
import type { Update } from "@proto/update";
import type { Line } from "@proto/voice";

import { capitalised } from "../ui/text";
import { Journal } from "./journal";
import { PlayLink, type Action, type Answer, type Dial } from "./link/link";
import { OnceQueue } from "./link/once";
import type { Names } from "./names";
import { Picture } from "./picture";
import { Pursuit, type Goal } from "./pursuit";
import { Voice } from "./voice";

/** What every panel is given. */
export interface Playing {
  game: Game;
  picture: Picture;
}

export class Game {
  /** Each stream has a new one. */
  readonly picture = signal<Picture>();
  /** Set while the link is trying to resume. */
  readonly trouble = signal<ConnectError>();
  readonly targetId = signal(0n);
  readonly journal = new Journal();

  private readonly link: PlayLink;
  private readonly once = new OnceQueue((action, id) => this.link.send(action, id));
  private readonly voice = new Voice((line) => this.showLine(line));
  private readonly pursuit = new Pursuit(
    (action) => this.link.send(action),
    (refusal) => this.tell(refusal),
  );

  constructor(
    dial: Dial,
    characterId: bigint,
    language: string,
    ended: (error?: ConnectError) => void,
  ) {
    const character = { case: "characterId", value: characterId } as const;
    this.link = new PlayLink(
      dial,
      { character, language },
      {
        welcome: (welcome) => {
          this.once.restart();
          this.pursuit.set();
          this.picture.value = new Picture(welcome);
          this.trouble.value = undefined;
        },
        update: (update) => batch(() => this.take(update)),
        broke: (error) => (this.trouble.value = error),
        ended,
      },
    );
  }

  /** Leaves a refusal to the caller. */
  attempt(action: Action): Promise<Answer> {
    return this.link.send(action);
  }

  /** Puts a refusal in the journal, and says whether the command was accepted. */
  async command(action: Action): Promise<boolean> {
    return this.tell(await this.link.send(action));
  }

  /** Likewise, for one that must not happen twice. */
  async commandOnce(build: (names: Names) => Action): Promise<boolean> {
    const first = this.picture.peek();
    if (!first) return false;
    return this.tell(await this.once.add(() => build((this.picture.peek() ?? first).names.peek())));
  }

  /** A move of the player's own, which ends any pursuit. */
  move(action: Action): void {
    this.pursuit.set();
    void this.command(action);
  }

  pursue(goal: Goal | undefined): void {
    const picture = this.picture.peek();
    this.pursuit.set(goal);
    if (picture) this.pursuit.advance(picture, performance.now());
  }

  leave(): void {
    this.link.leave();
  }

  private take(update: Update): void {
    const picture = this.picture.peek();
    if (!picture) return;
    const now = performance.now();
    picture.apply(update, now);
    this.journal.record(update, picture, now);
    if (update.map) this.voice.hush();
    for (const line of update.lines) this.voice.hear(line);
    this.once.observe(update);
    if (update.map) this.pursuit.set();
    this.pursuit.advance(picture, now);
  }

  private showLine({ speakerId, text }: Line): void {
    const scene = this.picture.peek()?.scene.peek();
    const speaker = scene?.find(speakerId);
    if (speaker) scene?.say(speaker, text, performance.now());
  }

  private tell(refusal: Pick<Refusal, "explanation"> | undefined): boolean {
    if (refusal) this.journal.add({ sort: "refusal", text: capitalised(refusal.explanation) });
    return !refusal;
  }
}
