import { Code, ConnectError, createClient, type Interceptor } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { AdminService } from "@proto/admin_service";
import { CharacterService } from "@proto/character_service";
import { ClusterService } from "@proto/cluster_service";
import { ContentService } from "@proto/content_service";
import { DebugService } from "@proto/debug_service";
import { EditorService } from "@proto/editor_service";
import { InspectService } from "@proto/inspect_service";
import { PlayerService } from "@proto/player_service";
import { QuestService } from "@proto/quest_service";
import { SocietyService } from "@proto/society_service";

import { denial, token } from "./access";

const asAdmin: Interceptor = (next) => async (request) => {
  const sent = token.peek();
  if (sent !== "") request.header.set("authorization", `Bearer ${sent}`);
  try {
    return await next(request);
  } catch (reason) {
    const error = ConnectError.from(reason);
    const refused = error.code === Code.Unauthenticated && sent === token.peek();
    if (refused) denial.value = error.rawMessage;
    throw error;
  }
};

// Relative to the page, so that a proxy may serve all of it under a prefix.
const options = { baseUrl: new URL(".", location.href).href, useBinaryFormat: true };

export const transport = createConnectTransport({ ...options, interceptors: [asAdmin] });

export const api = {
  admin: createClient(AdminService, transport),
  cluster: createClient(ClusterService, transport),
  content: createClient(ContentService, transport),
  debug: createClient(DebugService, transport),
  editor: createClient(EditorService, transport),
  inspect: createClient(InspectService, transport),
  players: createClient(PlayerService, transport),
  quests: createClient(QuestService, transport),
  society: createClient(SocietyService, transport),
};

/** Its calls carry a player's token, and never the admin's. */
export const characters = createClient(CharacterService, createConnectTransport(options));
