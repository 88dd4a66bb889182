// Scroll to what the reader asked for once it has arrived, but never from under their hand.

let touches = 0;
for (const name of ["pointerdown", "wheel"])
  window.addEventListener(name, () => touches++, { capture: true, passive: true });

/**
 * Scroll as little as brings all of an element into sight. If it is too tall, show its top.
 * @param {Element} element
 */
function bringIntoSight(element) {
  const { scrollMarginTop, scrollMarginBottom } = getComputedStyle(element);
  const room = document.documentElement.clientHeight - parseFloat(scrollMarginTop) - parseFloat(scrollMarginBottom);
  element.scrollIntoView({ block: element.getBoundingClientRect().height > room ? "start" : "nearest" });
}

// Call this when the reader asks. The result scrolls, unless they have turned to something else.
// It waits a frame, by when the lesson bar has reported its new height.
export const revealer = () => {
  const before = touches;
  return (element) => requestAnimationFrame(() => element && touches === before && bringIntoSight(element));
};
