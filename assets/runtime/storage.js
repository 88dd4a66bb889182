// The reader's preferences. A page framed by another site may be denied storage.

/** @returns {Record<string, string | undefined>} */
function open() {
  try {
    return localStorage;
  } catch {
    return {};
  }
}

export const storage = open();
