import type { Painter } from "../../stage/brush";

/** A painter that the user can switch on. To add one, list it in index.ts. */
export interface Overlay extends Painter {
  /** For the URL. */
  name: string;
  label: string;
  help: string;
  shownAtFirst?: boolean;
  /** What it needs of the server, which sends that only while some overlay asks. */
  needs?:
    | "paths"
    | "threat"
    | "leashes"
    | "navmesh"
    | "vision"
    | "influence"
    | "reservations"
    | "pointQuery";
  /** It is drawn for the selected entity even while it is off. */
  forSelected?: boolean;
}
