// One character's connection to the game service, which outlasts its streams. docs/protocol.md gives
// the rules: every command gets one answer, a broken stream is resumed, and a receipt counts once.
import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";
import type { CommandSchema } from "@proto/command";
import type { JoinSchema, PlayRequestSchema, PlayResponse } from "@proto/game_service";
import { RefusalReason, RefusalSchema, type Refusal } from "@proto/refusal";
import type { Update } from "@proto/update";
import type { Welcome } from "@proto/welcome";

import { retryDelayMs } from "../../api/errors";
import type { Call, Listener } from "../../api/socket";

export type Action = NonNullable<MessageInitShape<typeof CommandSchema>["action"]>;
/** Nothing, for a command that was accepted. */
export type Answer = Refusal | undefined;
export type Stream = Call<MessageInitShape<typeof PlayRequestSchema>>;
export type Dial = (listener: Listener<PlayResponse>) => Stream;

export interface LinkListener {
  /** A stream has begun: start a new picture. */
  welcome(welcome: Welcome): void;
  /** Its receipts are only those that no earlier stream carried. */
  update(update: Update): void;
  /** The link is trying again. */
  broke(error: ConnectError): void;
  /** For good. With no error, the character has logged out. */
  ended(error?: ConnectError): void;
}

/** The server writes each second, and takes up to 30 s over a Join. */
const silenceMs = { playing: 5000, joining: 35_000 };

const inDoubt = create(RefusalSchema, {
  reason: RefusalReason.SECTOR_LOST,
  explanation: "the connection was lost",
});

export class PlayLink {
  private stream?: Stream;
  private welcomed = false;
  private sequence = 0n;
  private readonly unanswered = new Map<bigint, (answer: Answer) => void>();
  private lastReceipt = 0n;
  private failures = 0;
  /** A Join that got no answer may yet be stored, and end the next stream as ABORTED. */
  private joinInDoubt = false;
  private leaving = false;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly dial: Dial,
    private readonly join: MessageInitShape<typeof JoinSchema>,
    private readonly listener: LinkListener,
  ) {
    this.open();
  }

  send(action: Action, id = 0n): Promise<Answer> {
    if (!this.stream || this.leaving) return Promise.resolve(inDoubt);
    const sequence = ++this.sequence;
    this.stream.send({ body: { case: "command", value: { sequence, id, action } } });
    return new Promise((resolve) => this.unanswered.set(sequence, resolve));
  }

  leave(): void {
    this.leaving = true;
    if (this.stream && this.welcomed) this.stream.finish();
    else this.close();
  }

  private open(): void {
    this.sequence = 0n;
    this.welcomed = false;
    this.stream = this.dial({
      message: (response) => this.receive(response),
      end: (error) => this.close(error),
    });
    this.stream.send({ body: { case: "join", value: this.join } });
    this.expectNews();
  }

  private expectNews(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(
      () => this.close(new ConnectError("the server has fallen silent", Code.Unavailable)),
      this.welcomed ? silenceMs.playing : silenceMs.joining,
    );
  }

  private receive({ body }: PlayResponse): void {
    if (body.case === "welcome") {
      this.welcomed = true;
      this.failures = 0;
      this.listener.welcome(body.value);
    } else if (body.case === "update") this.take(body.value);
    if (this.stream) this.expectNews();
  }

  private take(update: Update): void {
    const latest = update.receipts.at(-1)?.number;
    update.receipts = update.receipts.filter(({ number }) => number > this.lastReceipt);
    this.listener.update(update);
    if (latest !== undefined) {
      if (latest > this.lastReceipt) this.lastReceipt = latest;
      void this.send({ case: "acknowledge", value: { receiptNumber: latest } });
    }
    for (const [sequence, resolve] of this.unanswered) {
      const refusal = update.refusals.find((each) => each.sequence === sequence);
      if (!refusal && sequence > update.lastSequence) continue;
      this.unanswered.delete(sequence);
      resolve(refusal);
    }
  }

  private close(error?: ConnectError): void {
    clearTimeout(this.timer);
    this.stream?.cancel();
    this.stream = undefined;
    for (const resolve of this.unanswered.values()) resolve(inDoubt);
    this.unanswered.clear();

    if (this.leaving) this.listener.ended();
    else if (error && this.resumesAfter(error.code)) {
      this.listener.broke(error);
      this.timer = setTimeout(() => this.open(), retryDelayMs(this.failures++));
    } else this.listener.ended(error);
  }

  private resumesAfter(code: Code): boolean {
    const doubted = this.joinInDoubt;
    if (code === Code.Aborted) {
      this.joinInDoubt = false;
      return doubted;
    }
    this.joinInDoubt = !this.welcomed;
    return code === Code.Unavailable || code === Code.DeadlineExceeded;
  }
}
