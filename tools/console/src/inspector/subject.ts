import type { EntitySummary, InspectEntityResponse } from "@proto/inspect_entity";

import { api } from "../api/clients";
import { usePoll, type Polled } from "../api/poll";
import { isDead } from "../world/entities";

/** What every panel about an entity is given. One with nothing to show renders nothing. */
export interface Subject {
  entity: EntitySummary;
  details: InspectEntityResponse;
}

/** It lives, and has a body and a graph. */
export function isThinking({ entity, details }: Subject): boolean {
  return details.body !== undefined && details.graph !== "" && !isDead(entity);
}

export function useEntity(entityId: bigint): Polled<Subject> {
  return usePoll(
    async (options) => {
      const details = await api.inspect.inspectEntity({ entityId }, options);
      if (!details.entity) throw new Error("the server said nothing of it");
      return { entity: details.entity, details };
    },
    [entityId],
    300,
  );
}
