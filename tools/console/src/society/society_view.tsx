import { Pages, type Page } from "../ui/layout";
import { Editor } from "./editor/editor";
import { Items } from "./items";
import { Ledger } from "./ledger";
import { Pools } from "./pools";
import { Population } from "./population";
import { Quests } from "./quests";
import { Roles } from "./roles";
import { Timeline } from "./timeline/timeline";

const pages: [Page, ...Page[]] = [
  { name: "timeline", title: "Timeline", component: Timeline },
  { name: "roles", title: "Roles and shifts", component: Roles },
  { name: "pools", title: "Pools", component: Pools },
  { name: "quests", title: "Quests", component: Quests },
  { name: "ledger", title: "Ledger", component: Ledger },
  { name: "items", title: "Items", component: Items },
  { name: "population", title: "Population", component: Population },
  { name: "editor", title: "Editor", component: Editor },
];

export function SocietyView() {
  return <Pages view="society" pages={pages} />;
}
