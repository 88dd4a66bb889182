// The page's entry point. It runs before Dash draws anything (see components/server/scripts.py).
import { Files, FitBy, SaveTable, WithFiles } from "./behaviour/files.js";
import { PlayResults } from "./behaviour/outcome.js";
import { Play } from "./behaviour/play.js";
import { Importer } from "./editor/import-dialog.js";
import "./editor/resizing.js";
import { ClickSwitch, Editor, Presets, Tasks, Unlocked, WorldTitle } from "./editor/tools.js";
import { SaveWorld } from "./export/downloads.js";
import { ExportMenu } from "./export/menu.js";
import { ColourKey } from "./graphs/colour-key.js";
import * as graphs from "./graphs/graph.js";
import { TableButton } from "./graphs/map-table.js";
import "./graphs/picking.js";
import { RouteList, StateNumbers, Sum } from "./pages/explore.js";
import { Sheet } from "./pages/input-table.js";
import { SweepPlayer } from "./pages/sweep-player.js";
import { Walkers } from "./pages/walkers.js";
import { Entry, Link, Segments, Select, Slider, Switch, When, WhenStochastic } from "./runtime/controls.js";
import { emit } from "./runtime/events.js";
import { written } from "./runtime/history.js";
import "./runtime/menus.js";
import * as panels from "./runtime/panels.js";
import { Reading } from "./runtime/readings.js";
import { Alerts, Ready, Status } from "./runtime/status.js";
import "./runtime/store.js";
import "./runtime/theme.js";
import * as view from "./runtime/view.js";
import { Term } from "./teaching/glossary.js";
import { Guide } from "./teaching/guide.js";
import "./teaching/presenting.js";
import { Share } from "./teaching/share.js";

/** The components that Python names with `Widget`. Dash looks them up on `window`. */
const widgets = {
  Alerts,
  ClickSwitch,
  ColourKey,
  Editor,
  Entry,
  ExportMenu,
  Files,
  FitBy,
  Graph: graphs.Graph,
  Guide,
  Importer,
  Link,
  Play,
  PlayResults,
  Presets,
  Reading,
  Ready,
  RouteList,
  SaveTable,
  SaveWorld,
  Segments,
  Select,
  Share,
  Sheet,
  Slider,
  StateNumbers,
  Status,
  Sum,
  SweepPlayer,
  Switch,
  TableButton,
  Tasks,
  Term,
  Unlocked,
  Walkers,
  WithFiles,
  When,
  WhenStochastic,
  WorldTitle,
};

/** For tests, benchmarks and the browser's console. Modules import what they need, and never use it. */
const cogeo = { view, panels, graphs, emit, written };

Object.assign(window, { cogeo_ui: widgets, cogeo });
