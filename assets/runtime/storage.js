// What the browser keeps for the reader. A page framed by another site may be denied storage.

/**
 * @param {"localStorage" | "sessionStorage"} name
 * @returns {Record<string, string | undefined>}
 */
function open(name) {
  try {
    return window[name];
  } catch {
    return {};
  }
}

export const storage = open("localStorage");

/** It lasts until the tab is closed. */
export const tabStorage = open("sessionStorage");
