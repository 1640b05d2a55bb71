import { BodyState, ContainerSort, EntityType } from "@proto/entity";
import { EntityForm, type EntitySummary } from "@proto/inspect_entity";

import { spaced, wordOf } from "../ui/text";

/** Players' and people's names are shown as they were written. The rest are content's identifiers. */
export function shownName({ type, name }: { type: EntityType; name: string }): string {
  return type === EntityType.PLAYER || type === EntityType.PERSON ? name : spaced(name);
}

/** What it is, in a word or two. */
export function sortOf({ type, title, kind, containerSort }: EntitySummary): string {
  if (type === EntityType.CONTAINER) return wordOf(ContainerSort, containerSort);
  return type === EntityType.PERSON ? title || spaced(kind) : wordOf(EntityType, type);
}

export function isDead({ state }: EntitySummary): boolean {
  return state === BodyState.DEAD;
}

const hindrances = [BodyState.EVADING, BodyState.STAGGERED, BodyState.DOWN];

/** The word for a state in which a living body takes no orders. Empty for any other. */
export function hindranceOf(state: BodyState): string {
  return hindrances.includes(state) ? wordOf(BodyState, state) : "";
}

export function isNear({ form }: EntitySummary): boolean {
  return form === EntityForm.NEAR;
}
