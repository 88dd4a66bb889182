// Whether this browser can draw in 3D. Many lab PCs and remote desktops cannot.

const context = document.createElement("canvas").getContext("webgl");
context?.getExtension("WEBGL_lose_context")?.loseContext(); // a browser keeps only a few

/** @type {Record<string, string>} The keys that every view has in this browser, whatever its link says. */
export const imposed = context ? {} : { dimensions: "2" };

document.documentElement.toggleAttribute("data-no-webgl", !context);
