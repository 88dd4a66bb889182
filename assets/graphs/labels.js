// Labels as plain text, and their places beside dots, so that none covers another.

/** @typedef {{x: number, y: number, width: number, height: number}} Box Its centre and size, in pixels. */

const SIDES = { left: -1, right: 1, top: -1, bottom: 1 };
const AROUND = ["top", "bottom", "middle"]
  .flatMap((down) => ["center", "right", "left"].map((across) => `${down} ${across}`))
  .filter((position) => position !== "middle center");
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) => 2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;

/**
 * A function that finds room for each label in turn, or gives null.
 * @param {{width: number, height: number}} area
 * @param {CSSStyleDeclaration} style The labels' font.
 * @param {{x: number, y: number, radius: number}[]} obstacles Dots that must stay in sight.
 * @param {boolean} [strict] Whether to refuse a place that is nearer to another of those dots.
 */
export function labelPlacer(area, style, obstacles, strict = false) {
  const taken = obstacles.map(({ x, y, radius }) => ({ x, y, width: 2 * radius, height: 2 * radius }));
  /** @type {(box: Box) => boolean} */
  const inside = ({ x, y, width, height }) =>
    2 * Math.min(x, area.width - x) >= width && 2 * Math.min(y, area.height - y) >= height;

  /**
   * @param {{x: number, y: number, radius: number}} dot
   * @param {string} text
   * @param {string} position The one to try first, in Plotly's words.
   * @param {number[]} gaps The distances from the dot to try, in turn.
   * @param {number} [weight] The font's.
   */
  return ({ x, y, radius }, text, position, gaps, weight = 700) => {
    ruler.font = `${weight} ${style.fontSize} ${style.fontFamily}`;
    const [width, height] = [ruler.measureText(text).width + 3, parseFloat(style.fontSize)];
    // Above or below its dot, a label may slide along to stay inside.
    const centred = Math.max(width / 2, Math.min(x, area.width - width / 2 - 1));
    const boxes = gaps.flatMap((gap) =>
      [position, ...AROUND].map((words) => {
        const [down, across] = words.split(" ").map((word) => SIDES[word] ?? 0);
        const reach = (radius + gap) / Math.hypot(down, across);
        const middle = across ? x + across * (reach + width / 2) : centred;
        return { x: middle, y: y + down * (reach + height / 2), width, height };
      }),
    );
    const gap = (box, dot) => Math.hypot(dot.x - box.x, dot.y - box.y) - dot.radius;
    const misleads = (box) => strict && obstacles.some((dot) => gap(box, dot) < gap(box, { x, y, radius }));
    const free = boxes.find((box) => inside(box) && !misleads(box) && !taken.some((other) => overlap(box, other)));
    if (free) taken.push(free);
    return free ?? null;
  };
}

/** @param {string} [label] One of Plotly's, which is HTML. A parsed document runs and fetches nothing. */
export const plain = (label = "") =>
  /[<&]/.test(label) ? (new DOMParser().parseFromString(label, "text/html").body.textContent ?? "") : label;

/** An SVG element. */
export function element(name, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  return Object.assign(made, { textContent: text });
}
