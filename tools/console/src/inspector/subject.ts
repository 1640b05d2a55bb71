import type { EntitySummary, InspectEntityResponse } from "@proto/inspect_entity";

import { api } from "../api/clients";
import { usePoll, type Polled } from "../api/poll";

/** What every panel about an entity is given. One with nothing to show renders nothing. */
export interface Subject {
  entity: EntitySummary;
  details: InspectEntityResponse;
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
