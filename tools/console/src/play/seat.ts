// Who this tab is playing. It remembers that, so reloading the page resumes the character.
import { signal } from "@preact/signals";
import { GameService } from "@proto/game_service";

import { sentenceOf } from "../api/errors";
import { openCall } from "../api/socket";
import { Game } from "./game";

const keys = { account: "yonder.account", character: "yonder.character" };

/** A player's token. Under `--dev` it is the account's name, and may be empty. */
export const account = signal(sessionStorage.getItem(keys.account) ?? "");
export const current = signal<Game>();
/** Why the last game ended, unless the player left it. */
export const farewell = signal<string>();

export function setAccount(value: string): void {
  sessionStorage.setItem(keys.account, value);
  account.value = value;
}

export function join(characterId: bigint): void {
  sessionStorage.setItem(keys.character, characterId.toString());
  farewell.value = undefined;
  current.value = new Game(
    (listener) => openCall(GameService.method.play, account.peek(), listener),
    characterId,
    navigator.language,
    (error) => {
      sessionStorage.removeItem(keys.character);
      farewell.value = error && sentenceOf(error);
      current.value = undefined;
    },
  );
}

export function rejoin(): void {
  const id = sessionStorage.getItem(keys.character);
  if (id !== null && !current.peek()) join(BigInt(id));
}
