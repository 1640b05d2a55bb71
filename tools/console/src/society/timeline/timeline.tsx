import type { MessageInitShape } from "@bufbuild/protobuf";
import type { CallOptions } from "@connectrpc/connect";
import type { GetTimelineRequestSchema, PersonDay } from "@proto/society_days";
import { ChevronLeft, ChevronRight, UserSearch } from "lucide-preact";
import { useState } from "preact/hooks";

import { api } from "../../api/clients";
import { usePoll } from "../../api/poll";
import { href, param, route, setParams } from "../../app/route";
import { Button, IconButton } from "../../ui/controls";
import { ChoiceFilter } from "../../ui/filters";
import { Empty, Loaded } from "../../ui/states";
import { Pager, usePaging } from "../../ui/table";
import { counted, spaced } from "../../ui/text";
import { dateOf } from "../../world/calendar";
import { Who } from "../../world/links";
import { placeNames, today, world } from "../../world/world";
import { CrowdBar, DayBar, Hours } from "./day_bar";
import { occupancy } from "./occupancy";
import { WhereaboutsDialog, type Moment } from "./whereabouts";

/** The server pages by id, so names are in order only within a page. */
const pageSize = 1000;

/** A page may come back short, or empty, with more to follow. */
async function fillPage(
  request: MessageInitShape<typeof GetTimelineRequestSchema>,
  size: number,
  options: CallOptions,
) {
  const page = await api.society.getTimeline({ ...request, pageSize: size }, options);
  for (let more = 0; more < 20 && page.nextPageToken !== "" && page.people.length < size; more++) {
    const rest = { pageToken: page.nextPageToken, pageSize: size - page.people.length };
    const next = await api.society.getTimeline({ ...request, ...rest }, options);
    page.people.push(...next.people);
    page.nextPageToken = next.nextPageToken;
  }
  return page;
}

const byName = (a: PersonDay, b: PersonDay) =>
  (a.person?.name ?? "").localeCompare(b.person?.name ?? "");

function ByPerson({ day, people }: { day: number; people: PersonDay[] }) {
  const [asked, setAsked] = useState<Moment>();
  return (
    <>
      {[...people].sort(byName).map(({ person, title, spans }) => (
        <div key={person?.id} class="line">
          <span class="clipped">
            <Who of={person} /> <small>{title}</small>
          </span>
          <DayBar
            day={day}
            spans={spans}
            only={param("place")}
            onAsk={(timeMs) => person && setAsked({ personId: person.id, timeMs })}
          />
        </div>
      ))}
      {asked && <WhereaboutsDialog {...asked} onClose={() => setAsked(undefined)} />}
    </>
  );
}

function ByPlace({ day, people, sector }: { day: number; people: PersonDay[]; sector: string }) {
  const spans = people.flatMap((each) => each.spans);
  const wanted = spans.filter(
    (span) => [span.sector, ""].includes(sector) && [span.place, ""].includes(param("place")),
  );
  const rows = [...new Set(wanted.map(({ place }) => place))].map((place) => {
    const levels = occupancy(wanted.filter((span) => span.place === place));
    return { place, levels, peak: Math.max(0, ...levels.map(({ count }) => count)) };
  });
  const kept = Object.fromEntries(route.value.params);
  return rows
    .sort((a, b) => b.peak - a.peak || a.place.localeCompare(b.place))
    .map(({ place, levels, peak }) => (
      <div key={place} class="line">
        <span class="clipped">
          <a href={href("society/timeline", { ...kept, place, by: undefined })}>{spaced(place)}</a>{" "}
          <small>up to {peak}</small>
        </span>
        <CrowdBar day={day} place={place} levels={levels} />
      </div>
    ));
}

function Controls({ day, by }: { day: number; by: string }) {
  const { sectors, roles, pools } = world();
  return (
    <div class="row">
      <Button pressed={by === "person"} onClick={() => setParams({ by: undefined })}>
        By person
      </Button>
      <Button pressed={by === "place"} onClick={() => setParams({ by: "place" })}>
        By place
      </Button>
      <ChoiceFilter name="sector" all="Every sector" choices={sectors} />
      <ChoiceFilter name="place" all="Every place" choices={placeNames()} />
      <ChoiceFilter name="role" all="Every role" choices={roles} />
      <ChoiceFilter name="pool" all="In a pool or not" choices={pools} />
      <span class="grow" />
      {day !== today.value && (
        <Button small onClick={() => setParams({ day: undefined })}>
          Today
        </Button>
      )}
      <IconButton
        icon={ChevronLeft}
        label="The day before"
        disabled={day <= 1}
        onClick={() => setParams({ day: day - 1 })}
      />
      <strong>{dateOf(world(), day)}</strong>
      <IconButton
        icon={ChevronRight}
        label="The day after"
        onClick={() => setParams({ day: day + 1 })}
      />
    </div>
  );
}

export function Timeline() {
  const day = Math.max(0, parseInt(param("day"))) || today.value;
  const by = param("by") === "place" ? "place" : "person";
  const [sector, place, role, pool] = [
    param("sector"),
    param("place"),
    param("role"),
    param("pool"),
  ];
  const paging = usePaging([by, sector, place, role, pool].join("\n"));
  const { pageToken } = paging;
  const page = usePoll(
    (options) =>
      fillPage({ day: BigInt(day), sector, place, role, pool, pageToken }, pageSize, options),
    [day, sector, place, role, pool, pageToken],
    10_000,
  );
  return (
    <>
      <Controls day={day} by={by} />
      <Loaded from={page}>
        {({ people, nextPageToken, caveat, absentSectors }) => (
          <>
            {people.length === 0 && <Empty icon={UserSearch}>Nobody matches on this day.</Empty>}
            {people.length > 0 && (
              <section class="timeline" aria-label="Timeline">
                <div class="line heading">
                  <small>
                    {counted(people.length, "person", "people")}
                    {(pageToken !== "" || nextPageToken !== "") &&
                      " on this page, of more; a filter narrows them"}
                  </small>
                  <Hours every={2} />
                </div>
                {by === "place" ? (
                  <ByPlace day={day} people={people} sector={sector} />
                ) : (
                  <ByPerson day={day} people={people} />
                )}
              </section>
            )}
            <div class="row">
              <small class="grow">
                {by === "person" && "Click a stretch to see why. Hatching is travel. "}
                {caveat}{" "}
                {absentSectors.length > 0 && `Not running just now: ${absentSectors.join(", ")}.`}
              </small>
              <Pager paging={paging} next={nextPageToken} />
            </div>
          </>
        )}
      </Loaded>
    </>
  );
}
