// Light or dark: the system's choice, until the reader makes their own.
import { on } from "./events.js";
import { storage } from "./storage.js";

const root = document.documentElement;
const system = matchMedia("(prefers-color-scheme: dark)");
const follow = () => (root.dataset.theme = storage.cogeoTheme ?? (system.matches ? "dark" : "light"));

follow();
system.addEventListener("change", follow);
on("theme", () => {
  storage.cogeoTheme = root.dataset.theme === "dark" ? "light" : "dark";
  follow();
});
