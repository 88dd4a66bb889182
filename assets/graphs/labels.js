// Labels as plain text, and their places beside dots, so that none covers another.

/** @typedef {{x: number, y: number, width: number, height: number}} Box Its centre and size, in pixels. */

const SIDES = { left: -1, right: 1, top: -1, bottom: 1 };
const AROUND = ["top", "bottom", "middle"]
  .flatMap((down) => ["center", "right", "left"].map((across) => `${down} ${across}`))
  .filter((position) => position !== "middle center");
const DIGIT = 0.64; // of the font's size: the width of a character, at most

/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) => 2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;

/**
 * A function that finds room for each label in turn, or gives null.
 * @param {{width: number, height: number}} area
 * @param {number} fontSize
 * @param {{x: number, y: number, radius: number}[]} obstacles Dots that must stay in sight.
 */
export function labelPlacer(area, fontSize, obstacles) {
  const taken = obstacles.map(({ x, y, radius }) => ({ x, y, width: 2 * radius, height: 2 * radius }));
  /** @type {(box: Box) => boolean} */
  const inside = ({ x, y, width, height }) =>
    2 * Math.min(x, area.width - x) >= width && 2 * Math.min(y, area.height - y) >= height;

  /**
   * @param {{x: number, y: number, radius: number}} dot
   * @param {string} text
   * @param {string} position The one to try first, in Plotly's words.
   * @param {number[]} gaps The distances from the dot to try, in turn.
   */
  return ({ x, y, radius }, text, position, gaps) => {
    const [width, height] = [DIGIT * fontSize * text.length + 2, fontSize];
    const boxes = gaps.flatMap((gap) =>
      [position, ...AROUND].map((words) => {
        const [down, across] = words.split(" ").map((word) => SIDES[word] ?? 0);
        const reach = (radius + gap) / Math.hypot(down, across);
        return { x: x + across * (reach + width / 2), y: y + down * (reach + height / 2), width, height };
      }),
    );
    const free = boxes.find((box) => inside(box) && !taken.some((other) => overlap(box, other)));
    if (free) taken.push(free);
    return free ?? null;
  };
}

/** @param {string} [label] One of Plotly's, which is HTML. A parsed document runs and fetches nothing. */
export const plain = (label = "") =>
  /[<&]/.test(label) ? (new DOMParser().parseFromString(label, "text/html").body.textContent ?? "") : label;
