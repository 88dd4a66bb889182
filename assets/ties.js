// Drop a key when one of the keys that it is tied to changes (see components/view/settings.py).
document.addEventListener("cogeo:change", ({ detail: { changes } }) => {
  const changed = (key) => key in changes && (changes[key] ?? cogeo.schema[key].default) !== cogeo.view.get(key);
  for (const [key, { tiedTo }] of Object.entries(cogeo.schema)) {
    if (!(key in changes) && tiedTo.some(changed)) changes[key] = null;
  }
});
