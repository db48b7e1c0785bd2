import { store, stored } from "./storage.js";

const { style } = document.documentElement;

/** Until the user chooses, the page follows the system. */
export function restoreColorScheme(): void {
  style.colorScheme = stored<string>("color scheme") ?? "";
}

export function switchColorScheme(): void {
  const isDark = style.colorScheme
    ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
  store("color scheme", style.colorScheme);
}
