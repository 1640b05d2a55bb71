// The names that lead from one view to another.
import { href } from "../app/route";
import { spaced } from "../ui/text";
import { clockOf, dateOf, dayOf } from "./calendar";
import { today, world } from "./world";

export function Who({ of }: { of: { id: bigint; name: string } | undefined }) {
  if (!of) return null;
  // A name in a right-to-left script must not reorder the text around it.
  const name = <bdi>{of.name === "" && of.id !== 0n ? `#${of.id.toString()}` : of.name}</bdi>;
  return of.id === 0n ? name : <a href={href("inspector", { id: of.id })}>{name}</a>;
}

export function PlaceLink({ place }: { place: string }) {
  const map = world().maps.find(({ places }) => places.includes(place));
  if (!map) return <>{spaced(place)}</>;
  return <a href={href("map", { map: map.name, place })}>{spaced(place)}</a>;
}

export function MapLink({ map }: { map: string }) {
  return <a href={href("map", { map })}>{spaced(map)}</a>;
}

export function RoleLink({ role }: { role: string }) {
  return <a href={href("society/roles", { role })}>{spaced(role)}</a>;
}

/** A calendar time: its hour, and its day unless that is today. */
export function When({ ms }: { ms: number | bigint }) {
  const day = dayOf(ms);
  return (
    <time class="nowrap" title={dateOf(world(), day)}>
      {day === today.value ? clockOf(ms) : `Day ${day}, ${clockOf(ms)}`}
    </time>
  );
}
