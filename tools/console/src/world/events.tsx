import type { MessageInitShape } from "@bufbuild/protobuf";
import type { ConnectError } from "@connectrpc/connect";
import {
  LiveEventType,
  type LiveEvent,
  type WatchEventsRequestSchema,
} from "@proto/inspect_events";
import { InspectService } from "@proto/inspect_service";
import { useEffect, useState } from "preact/hooks";

import { watch } from "../api/watch";
import { Badge, type Tone } from "../ui/layout";
import { Empty, Loaded } from "../ui/states";
import { counted, wordOf } from "../ui/text";
import { When, Who } from "./links";

type Filter = MessageInitShape<typeof WatchEventsRequestSchema>;

interface Feed {
  /** Newest first. */
  events: { key: number; event: LiveEvent }[];
  missed: number;
}

const tones: Partial<Record<LiveEventType, Tone>> = {
  [LiveEventType.DEATH]: "bad",
  [LiveEventType.REPORT]: "bad",
  [LiveEventType.FIGHT]: "warn",
  [LiveEventType.VACANCY]: "warn",
  [LiveEventType.SUPPRESSION]: "warn",
  [LiveEventType.WORLD_EVENT]: "warn",
  [LiveEventType.SUCCESSION]: "good",
  [LiveEventType.SCENARIO]: "good",
  [LiveEventType.CRIME]: "bad",
  [LiveEventType.QUEST]: "info",
  [LiveEventType.ACT]: "info",
  [LiveEventType.LOGIN]: "info",
};

function useFeed(filter: Filter, most: number) {
  const [state, setState] = useState<{ data?: Feed; error?: ConnectError }>({});
  const filterKey = [filter.sector, filter.map, filter.types, filter.entityId, filter.text].join(
    "\n",
  );
  useEffect(() => {
    let feed: Feed = { events: [], missed: 0 };
    let key = 0;
    setState({});
    return watch(
      InspectService.method.watchEvents,
      { ...filter, history: most },
      {
        message({ events, gaps }, first) {
          // Each connection begins with the history again.
          if (first) feed = { events: [], missed: 0 };
          const fresh = events.slice(-most).map((event) => ({ key: key++, event }));
          feed = {
            events: [...fresh.reverse(), ...feed.events].slice(0, most),
            missed: gaps.reduce((sum, gap) => sum + Number(gap.missed), feed.missed),
          };
          setState({ data: feed });
        },
        trouble: (error) => setState((last) => ({ ...last, error })),
      },
    );
    // eslint-disable-next-line react-hooks/exhaustive-deps -- the key stands for the filter
  }, [filterKey, most]);
  return state;
}

/** The event's sentence, with the names of its parties as links. */
function Sentence({ event }: { event: LiveEvent }) {
  const parts = [];
  let rest = event.text;
  const parties = [event.subject, event.other].flatMap((party) => (party?.name ? [party] : []));
  for (const party of parties.sort((a, b) => rest.indexOf(a.name) - rest.indexOf(b.name))) {
    const at = rest.indexOf(party.name);
    if (at < 0) continue;
    parts.push(rest.slice(0, at), <Who of={party} />);
    rest = rest.slice(at + party.name.length).replace(` (${party.id.toString()})`, "");
  }
  return <span class="sentence">{[...parts, rest]}</span>;
}

export function EventFeed(props: { filter: Filter; most: number; empty: string; wide?: boolean }) {
  return (
    <Loaded from={useFeed(props.filter, props.most)}>
      {({ events, missed }) => (
        <>
          {missed > 0 && <small>{counted(missed, "event")} went by too fast to be read.</small>}
          {events.length === 0 && <Empty>{props.empty}</Empty>}
          <ol class={`feed ${props.wide ? "wide" : ""}`}>
            {events.map(({ key, event }) => (
              <li key={key} class={tones[event.type] ?? "plain"}>
                <When ms={event.timeMs} />
                {props.wide && <span class="muted clipped">{event.sector}</span>}
                {props.wide && (
                  <Badge tone={tones[event.type]}>{wordOf(LiveEventType, event.type)}</Badge>
                )}
                <Sentence event={event} />
              </li>
            ))}
          </ol>
        </>
      )}
    </Loaded>
  );
}
