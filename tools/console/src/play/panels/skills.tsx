import { spaced } from "../../ui/text";
import { cast, skillsOf } from "../deeds";
import type { Playing } from "../game";

export function SkillBar(playing: Playing) {
  const { picture } = playing;
  const cooldowns = picture.own.value?.cooldowns ?? [];
  return (
    <div class="float south east skills" role="toolbar" aria-label="Skills">
      {skillsOf(picture).map((skill, at) => {
        const readyTick = cooldowns.find(({ skillId }) => skillId === skill.id)?.readyTick;
        const left = readyTick
          ? Number(readyTick - picture.tick.value) / Math.max(1, skill.cooldownTicks)
          : 0;
        const cost = skill.cost > 0 ? `, ${skill.cost} energy` : "";
        return (
          <button
            key={skill.id}
            type="button"
            title={`Reaches ${skill.rangeM.toFixed(1)} m${cost}`}
            onClick={() => cast(playing, skill)}
          >
            <i style={{ height: `${Math.min(1, Math.max(0, left)) * 100}%` }} />
            <span>{spaced(skill.name)}</span>
            {readyTick ? (
              <small>{picture.secondsUntil(readyTick).toFixed(1)} s</small>
            ) : (
              at < 9 && <kbd>{at + 1}</kbd>
            )}
          </button>
        );
      })}
    </div>
  );
}
