import { BodyState, ContainerSort } from "@proto/entity";
import type { WatchMapResponse } from "@proto/inspect_map";

import { Figure } from "../stage/figure";
import type { Sheet } from "../stage/sheet";
import { hindranceOf, shownName } from "../world/entities";

const flag = { state: 7, near: 8, fighting: 16, hidden: 32 };

/** Applies one message of WatchMap. A move of more than `leapM` is a teleport. */
export function applyFrame(sheet: Sheet, frame: WatchMapResponse, now: number, leapM: number) {
  if (frame.absent) return;
  const { figures } = sheet;
  if (frame.reset) figures.clear();
  for (const handle of frame.gone) figures.delete(handle);
  for (const { handle, id, type, name, title, containerSort } of frame.entered) {
    const figure = new Figure(id, type, shownName({ type, name }), title);
    figure.minor = containerSort === ContainerSort.CHEST;
    figures.set(handle, figure);
  }

  const { rows } = frame;
  rows?.handles.forEach((handle, at) => {
    const figure = figures.get(handle);
    if (!figure) return;
    const flags = rows.flags[at] ?? 0;
    const state: BodyState = flags & flag.state;
    figure.moveTo((rows.xCm[at] ?? 0) / 100, (rows.zCm[at] ?? 0) / 100, now, leapM);
    figure.heading = rows.headings[at] ?? 0;
    figure.health = (rows.health[at] ?? 100) / 100;
    figure.dead = state === BodyState.DEAD;
    figure.caption = hindranceOf(state) || figure.title;
    figure.near = (flags & flag.near) !== 0;
    figure.fighting = (flags & flag.fighting) !== 0;
    figure.hidden = (flags & flag.hidden) !== 0;
  });

  for (const { handle, text } of frame.speech) {
    const speaker = figures.get(handle);
    if (speaker) sheet.say(speaker, text, now);
  }
  sheet.watched = frame;
}
