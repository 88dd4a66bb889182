// Scroll to what the reader asked for once it has arrived, but never from under their hand.

let touches = 0;
for (const name of ["pointerdown", "wheel"])
  window.addEventListener(name, () => touches++, { capture: true, passive: true });

// Call this when the reader asks. The result scrolls, unless they have turned to something else.
export const revealer = () => {
  const before = touches;
  return (element) => touches === before && element?.scrollIntoView({ block: "nearest" });
};
