import { LogOut, Moon, Sun } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";

import { admin } from "../api/access";
import { current, setAccount } from "../play/seat";
import { IconButton, isTyping } from "../ui/controls";
import { Badge } from "../ui/layout";
import { clockOf, dateOf, dayMs, hourMs } from "../world/calendar";
import { EntitySearch } from "../world/entity_search";
import { described, nowMs, today, type World } from "../world/world";
import type { View } from "./app";
import { go, route } from "./route";
import { enterWith } from "./sign_in";

function Clock({ world }: { world: World }) {
  if (nowMs.value === 0) return null;
  const hour = (nowMs.value % dayMs) / hourMs;
  const Icon = hour >= 6 && hour < 20 ? Sun : Moon;
  return (
    <div class="clock" role="timer" aria-label="Game clock" title={`Day ${today.value}`}>
      <Icon size={16} />
      <time>{clockOf(nowMs.value)}</time>
      <span class="muted">{dateOf(world, today.value)}</span>
    </div>
  );
}

function Search() {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    function press(event: KeyboardEvent) {
      if (event.key !== "/" || isTyping(event)) return;
      event.preventDefault();
      box.current?.querySelector("input")?.focus();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
  return (
    <div ref={box} class="finder">
      <EntitySearch
        label="Find anyone"
        placeholder="Find anyone  ( / )"
        onPick={({ id, map }) =>
          ["", "map"].includes(route.peek().view) ? go("map", { map, id }) : go("inspector", { id })
        }
      />
    </div>
  );
}

function signOut() {
  current.peek()?.leave();
  setAccount("");
  enterWith("");
}

export function TopBar({ views, shown }: { views: View[]; shown: View }) {
  const world = described.value;
  // Each view's tab leads back to where the user left it.
  const lastAt = useRef(new Map<View, string>()).current;
  if (route.value.view === shown.name) lastAt.set(shown, location.hash);
  return (
    <header class="top">
      <span class="brand">Yonder</span>
      <span class="muted world">{world?.name}</span>
      <nav aria-label="Views">
        {views.map((view) => (
          <a
            key={view.name}
            href={(view === shown ? undefined : lastAt.get(view)) ?? `#/${view.name}`}
            aria-current={view === shown ? "page" : undefined}
          >
            <view.icon size={15} />
            {view.title}
            {view.name === "play" && current.value && (
              <i class="swatch live" title="You are in the world" />
            )}
          </a>
        ))}
      </nav>
      <span class="grow" />
      {world && <Search />}
      {world && <Clock world={world} />}
      {world?.dev && (
        <Badge tone="warn" title="This server checks no tokens">
          dev
        </Badge>
      )}
      {admin.value && (
        <>
          <Badge tone="info">
            {admin.value.name}, {admin.value.operator ? "operator" : "viewer"}
          </Badge>
          <IconButton icon={LogOut} label="Sign out" onClick={signOut} />
        </>
      )}
    </header>
  );
}
