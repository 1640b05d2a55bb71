import { api } from "../api/clients";
import { usePoll } from "../api/poll";
import { href, param } from "../app/route";
import { Check } from "../ui/controls";
import { ChoiceFilter } from "../ui/filters";
import { Badge, Panel } from "../ui/layout";
import { counted, spaced } from "../ui/text";
import { world } from "../world/world";
import { chooseOverlay, chosenOverlays, overlays } from "./overlays";

/** The world's sectors and maps, and the overlays. */
export function Directory({ sector }: { sector: string }) {
  const { data } = usePoll((options) => api.cluster.listSectors({}, options), [], 3000);
  const show = param("show");
  const chosen = chosenOverlays();
  const sides = new Set(world().kinds.flatMap(({ faction }) => faction || []));
  return (
    <aside class="side directory">
      <Panel title="Sectors">
        <ul>
          {world().sectors.map((name) => {
            const players = data?.sectors.find((each) => each.name === name)?.players ?? 0;
            const maps = world().maps.filter((map) => map.sector === name);
            return (
              <li key={name}>
                <a href={href("map", { sector: name, show })} aria-current={name === sector}>
                  <span class="grow clipped">{spaced(name)}</span>
                  {players > 0 && <Badge tone="info">{counted(players, "player")}</Badge>}
                </a>
                {name === sector && maps.length > 1 && (
                  <ul>
                    {maps.map((map) => (
                      <li key={map.name}>
                        <a href={href("map", { map: map.name, show })}>{spaced(map.name)}</a>
                      </li>
                    ))}
                  </ul>
                )}
              </li>
            );
          })}
        </ul>
      </Panel>
      <Panel title="Overlays">
        {overlays.map((overlay) => (
          <Check
            key={overlay.name}
            title={overlay.help}
            checked={chosen.includes(overlay)}
            onChange={(shown) => chooseOverlay(overlay, shown)}
          >
            {overlay.label}
          </Check>
        ))}
        {chosen.some(({ needs }) => needs === "influence") && (
          <ChoiceFilter name="side" all="Every side" choices={[...sides].sort()} />
        )}
      </Panel>
    </aside>
  );
}
