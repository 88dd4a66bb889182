// What the page loads before the modules: Dash, its React, and Plotly.
declare const React: typeof import("react");
declare const ReactDOM: typeof import("react-dom");
declare var Plotly: any;
declare var dash_clientside: { set_props(id: string, props: Record<string, unknown>): void };

// Every selector that the modules query matches HTML, but for a few in export/, which say so.
interface ParentNode {
  querySelector<E extends Element = HTMLElement>(selectors: string): E | null;
  querySelectorAll<E extends Element = HTMLElement>(selectors: string): NodeListOf<E>;
}
interface Element {
  closest<E extends Element = HTMLElement>(selectors: string): E | null;
}
