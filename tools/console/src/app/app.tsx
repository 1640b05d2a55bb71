import { Brain, Map as MapIcon, Server, Swords, Users, type LucideIcon } from "lucide-preact";
import type { ComponentType } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";

import { ActDialog } from "../acts/act_dialog";
import { denial, token } from "../api/access";
import { sentenceOf } from "../api/errors";
import { ClusterView } from "../cluster/cluster_view";
import { InspectorView } from "../inspector/inspector_view";
import { MapView } from "../map/map_view";
import { PlayView } from "../play/play_view";
import { SocietyView } from "../society/society_view";
import { Button } from "../ui/controls";
import { Loaded, Problem } from "../ui/states";
import { Toasts } from "../ui/toasts";
import { described, followWorld, outage } from "../world/world";
import { route } from "./route";
import { SignIn } from "./sign_in";
import { TopBar } from "./top_bar";

export interface View {
  name: string;
  title: string;
  icon: LucideIcon;
  component: ComponentType;
}

const views: [View, ...View[]] = [
  { name: "map", title: "Map", icon: MapIcon, component: MapView },
  { name: "play", title: "Play", icon: Swords, component: PlayView },
  { name: "inspector", title: "Inspector", icon: Brain, component: InspectorView },
  { name: "society", title: "Society", icon: Users, component: SocietyView },
  { name: "cluster", title: "Cluster", icon: Server, component: ClusterView },
];

/** A fault in one view leaves the others usable. */
function Guarded({ view }: { view: View }) {
  const [error, retry] = useErrorBoundary((thrown) => reportError(thrown)) as [unknown, () => void];
  if (error === undefined) return <view.component />;
  return (
    <div class="state">
      <Problem>This view has broken: {sentenceOf(error)}</Problem>
      <Button onClick={retry}>Try again</Button>
    </div>
  );
}

function Console() {
  useEffect(followWorld, []);
  const view = views.find(({ name }) => name === route.value.view) ?? views[0];
  const name = described.value?.name;
  useEffect(() => {
    document.title = [view.title, name, "Yonder"].filter(Boolean).join(" · ");
  }, [view, name]);
  return (
    <>
      <TopBar views={views} shown={view} />
      {name !== undefined && outage.value && (
        <div class="outage" role="alert">
          <i class="spinner" />
          Reconnecting. {sentenceOf(outage.value)}
        </div>
      )}
      <main>
        <Loaded from={{ data: name, error: outage.value }}>
          {() => <Guarded key={view.name} view={view} />}
        </Loaded>
      </main>
      <ActDialog />
      <Toasts />
    </>
  );
}

export function App() {
  return denial.value === undefined ? <Console key={token.value} /> : <SignIn />;
}
