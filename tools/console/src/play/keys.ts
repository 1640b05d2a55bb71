import { useEffect } from "preact/hooks";

import { isTyping } from "../ui/controls";
import { cast, interact, nearestFirst, skillsOf } from "./deeds";
import type { Playing } from "./game";

/** By position on the keyboard, whatever its layout. */
const ways: Record<string, [x: number, z: number]> = {
  KeyW: [0, -1],
  KeyA: [-1, 0],
  KeyS: [0, 1],
  KeyD: [1, 0],
  ArrowUp: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
};

function shortcut(playing: Playing, { code }: KeyboardEvent): boolean {
  const { game, picture } = playing;
  const target = picture.find(game.targetId.peek());
  const skill = /^Digit[1-9]$/.test(code) ? skillsOf(picture)[Number(code.at(-1)) - 1] : undefined;
  if (skill) cast(playing, skill);
  else if (code === "KeyE" && target) interact(playing, target);
  else if (code === "KeyQ") {
    const around = nearestFirst(picture).map(({ entity }) => entity.id);
    game.targetId.value = around[around.indexOf(game.targetId.peek()) + 1] ?? around[0] ?? 0n;
  } else if (code === "Escape") {
    game.targetId.value = 0n;
    game.move({ case: "stop", value: {} });
  } else return false;
  return true;
}

export function usePlayKeys({ game, picture }: Playing): void {
  useEffect(() => {
    const held = new Set<string>();
    function steer() {
      const sum = (axis: 0 | 1) =>
        [...held].reduce((total, code) => total + (ways[code]?.[axis] ?? 0), 0);
      const direction = { x: sum(0), z: sum(1) };
      const still = direction.x === 0 && direction.z === 0;
      game.move(still ? { case: "stop", value: {} } : { case: "steer", value: { direction } });
    }
    function press(event: KeyboardEvent) {
      if (isTyping(event)) return;
      if (event.code in ways) {
        event.preventDefault();
        if (held.has(event.code)) return;
        held.add(event.code);
        steer();
      } else if (!event.repeat && shortcut({ game, picture }, event)) event.preventDefault();
    }
    function releaseAll() {
      if (held.size === 0) return;
      held.clear();
      steer();
    }
    const abort = new AbortController();
    const options = { signal: abort.signal };
    addEventListener("keydown", press, options);
    addEventListener("keyup", ({ code }) => held.delete(code) && steer(), options);
    addEventListener("blur", releaseAll, options);
    return () => {
      abort.abort();
      releaseAll();
    };
  }, [game, picture]);
}
