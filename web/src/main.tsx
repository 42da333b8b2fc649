import "./theme/theme.css";
import "./ui/ui.css";
import { render } from "preact";
import { watchServices } from "./api/health";
import { startSession } from "./api/session";
import { App } from "./app/App";
import { followHistory } from "./app/router";
import { findPage } from "./pages";

followHistory((path) => findPage(path) !== undefined);
startSession().then(watchServices);
render(<App />, document.body);
