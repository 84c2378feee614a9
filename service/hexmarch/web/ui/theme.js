// Light or dark: the system's choice, until the user makes another.

import { iconButton } from "./controls.js";

const KEY = "hexmarch.1.theme";

export function applyTheme() {
  document.documentElement.dataset.theme = localStorage.getItem(KEY) ?? "";
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (localStorage.getItem(KEY) ?? system) === "dark" ? "light" : "dark";
  if (next === system) localStorage.removeItem(KEY);
  else localStorage.setItem(KEY, next);
  applyTheme();
}

export const themeButton = () => iconButton("theme", "Light or dark", switchTheme);
