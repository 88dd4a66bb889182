// Light or dark: the system's choice, until the reader makes their own.
(() => {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  // A page framed by another site may be denied storage.
  const storage = (() => {
    try {
      return localStorage;
    } catch {
      return {};
    }
  })();
  const follow = () => (root.dataset.theme = storage.cogeoTheme ?? (system.matches ? "dark" : "light"));

  (window.cogeo ??= {}).storage = storage;
  follow();
  system.addEventListener("change", follow);
  document.addEventListener("cogeo:theme", () => {
    storage.cogeoTheme = root.dataset.theme === "dark" ? "light" : "dark";
    follow();
  });
})();
