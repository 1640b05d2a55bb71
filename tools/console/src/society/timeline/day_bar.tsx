// A day from midnight to midnight, as a row.
import type { DaySpan } from "@proto/society_days";

import { colourOf, counted, spaced } from "../../ui/text";
import { clockOf, dayMs, hourMs } from "../../world/calendar";
import { nowMs, today } from "../../world/world";
import type { Level } from "./occupancy";

function stretch(day: number, fromMs: number | bigint, toMs: number | bigint) {
  const share = (ms: number) => `${(100 * ms) / dayMs}%`;
  return {
    left: share(Number(fromMs) - (day - 1) * dayMs),
    width: share(Number(toMs) - Number(fromMs)),
  };
}

function NowLine({ day }: { day: number }) {
  return day === today.value ? (
    <i class="now" style={{ left: stretch(day, nowMs.value, 0).left }} />
  ) : null;
}

export function Hours({ every }: { every: number }) {
  const hours = Array.from({ length: 24 / every }, (_, at) => at * every);
  return (
    <div class="hours" aria-hidden="true">
      {hours.map((hour) => (
        <span key={hour}>{clockOf(hour * hourMs)}</span>
      ))}
    </div>
  );
}

/** Time at the place where the day began is dimmed, so outings stand out; with `only`, all but that. */
export function DayBar(props: {
  day: number;
  spans: DaySpan[];
  only?: string;
  onAsk: (timeMs: bigint) => void;
}) {
  const { day, spans, only, onAsk } = props;
  return (
    <div class="day">
      {spans.map(({ fromMs, arrivesMs, toMs, place, activity, task }) => {
        const doing = spaced(task || activity);
        const travel = `${(100 * Number(arrivesMs - fromMs)) / Math.max(1, Number(toMs - fromMs))}%`;
        return (
          <button
            key={fromMs}
            type="button"
            class={(only ? only !== place : place === spans[0]?.place) ? "dim" : undefined}
            style={{
              ...stretch(day, fromMs, toMs),
              "--colour": colourOf(place),
              "--travel": travel,
            }}
            title={`${clockOf(fromMs)}–${clockOf(toMs)} ${spaced(place)}${doing && `: ${doing}`}`}
            onClick={() => onAsk((fromMs + toMs) / 2n)}
          >
            <span>
              {spaced(place)} <i>{doing}</i>
            </span>
          </button>
        );
      })}
      <NowLine day={day} />
    </div>
  );
}

export function CrowdBar({ day, place, levels }: { day: number; place: string; levels: Level[] }) {
  const peak = Math.max(1, ...levels.map(({ count }) => count));
  return (
    <div class="day crowd" style={{ "--colour": colourOf(place) }}>
      {levels.map(({ fromMs, toMs, count }) => (
        <b
          key={fromMs}
          style={{ ...stretch(day, fromMs, toMs), height: `${(100 * count) / peak}%` }}
          title={`${clockOf(fromMs)}–${clockOf(toMs)}: ${counted(count, "person", "people")}`}
        />
      ))}
      <NowLine day={day} />
    </div>
  );
}
