// The view for ordinary Dash callbacks: the other half is components/ui/store.py.
import { on } from "./events.js";
import * as view from "./view.js";

const DELAY = 100; // ms, in which the maps are drawn: Dash would add a tenth to their time
const mirror = () => setTimeout(() => window.dash_clientside.set_props("view", { data: view.query() }), DELAY);

// It follows the address, which a drag writes a few times a second, so no frame waits for Dash.
// Dash runs no callbacks for a page that a panel has laid out, so the view is sent again then.
on("ready", () => on(["address", "page"], mirror));

Object.assign((window.dash_clientside ??= /** @type {any} */ ({})), {
  cogeo: { changeView: (changes) => void (changes && view.set(changes, { whole: true })) },
});
