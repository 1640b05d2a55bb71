// Why the character cannot act just now.
import { Presence } from "@proto/update";

import { Button } from "../../ui/controls";
import type { Playing } from "../game";
import { isAlive } from "../picture";

const waits: Partial<Record<Presence, string>> = {
  [Presence.BETWEEN_SECTORS]: "On the way…",
  [Presence.SECTOR_PAUSED]: "This sector is paused, by an operator or for its database.",
  [Presence.SECTOR_LOST]: "This sector is being loaded again from its last commit.",
  [Presence.SECTOR_MOVING]: "This sector is moving, or taking up new content.",
};

export function Notice({ game, picture }: Playing) {
  const own = picture.own.value;
  const queue = picture.queue.value;
  const tempo = picture.tempoPercent.value;
  let wait = waits[picture.presence.value];
  if (queue)
    wait = `The sector is full. You are number ${queue.position} of ${queue.length} in its queue.`;
  if (game.trouble.value) wait = "The connection was lost. Resuming…";

  const dead = own && !isAlive(own);
  if (wait === undefined && !dead && tempo === 100) return null;
  return (
    <div class="float north middle notice" role="status">
      {wait !== undefined && <i class="spinner" />}
      {wait ?? (dead ? "You are dead." : `The sector is overloaded, and runs at ${tempo}%.`)}
      {wait === undefined && dead && (
        <Button tone="primary" onClick={() => game.command({ case: "respawn", value: {} })}>
          Respawn
        </Button>
      )}
    </div>
  );
}
