import "./ui/theme.css";
import "./ui/controls.css";
import "./ui/layout.css";
import "./app/app.css";
import "./world/world.css";
import "./stage/stage.css";
import "./map/map.css";
import "./play/play.css";
import "./inspector/inspector.css";
import "./inspector/brain/graph.css";
import "./society/society.css";
import "./society/editor/editor.css";
import "./cluster/cluster.css";

import { render } from "preact";

import { App } from "./app/app";

render(<App />, document.body);
