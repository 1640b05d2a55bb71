import { Inquiry } from "@proto/quest";
import type { Entity } from "@proto/entity";
import { useState } from "preact/hooks";

import { Button } from "../../ui/controls";
import { dayMs, minuteMs } from "../../world/calendar";
import { inquire } from "../deeds";
import type { Playing } from "../game";

/** The last time that the clock showed it, such as "22:00". */
function lastTimeAt(clock: string, nowMs: number): bigint {
  const [hours = 0, minutes = 0] = clock.split(":").map(Number);
  const today = nowMs - (nowMs % dayMs) + (hours * 60 + minutes) * minuteMs;
  return BigInt(Math.max(today <= nowMs ? today : today - dayMs, 0));
}

export function Inquiries({ person, ...playing }: Playing & { person: Entity }) {
  const [clock, setClock] = useState("22:00");
  const ask = (about: Inquiry) => () =>
    inquire(playing, person, about, lastTimeAt(clock, Number(playing.picture.timeMs.peek())));
  return (
    <div class="row">
      <Button small onClick={ask(Inquiry.NEWS)}>
        Any news?
      </Button>
      <Button small onClick={ask(Inquiry.WHEREABOUTS)}>
        Where were you?
      </Button>
      <Button small onClick={ask(Inquiry.COMPANY)}>
        Whom did you see?
      </Button>
      <input
        type="time"
        aria-label="The time in question"
        value={clock}
        onInput={({ currentTarget }) => setClock(currentTarget.value)}
      />
    </div>
  );
}
