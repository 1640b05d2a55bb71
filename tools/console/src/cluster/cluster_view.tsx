import { Pages, type Page } from "../ui/layout";
import { Acts } from "./acts";
import { Content } from "./content";
import { Directors } from "./directors";
import { Events } from "./events";
import { Overview } from "./overview";
import { Players } from "./players";
import { Scenarios } from "./scenarios";

const pages: [Page, ...Page[]] = [
  { name: "overview", title: "Sectors and shards", component: Overview },
  { name: "scenarios", title: "Scenarios", component: Scenarios },
  { name: "directors", title: "Directors", component: Directors },
  { name: "events", title: "Events", component: Events },
  { name: "players", title: "Players", component: Players },
  { name: "content", title: "Content", component: Content },
  { name: "acts", title: "Acts", component: Acts },
];

export function ClusterView() {
  return <Pages view="cluster" pages={pages} />;
}
