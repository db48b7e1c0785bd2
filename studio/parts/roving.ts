const MOVES = new Map([
  ["ArrowDown", 1],
  ["ArrowRight", 1],
  ["ArrowUp", -1],
  ["ArrowLeft", -1],
]);

/** For a list that is one stop for the Tab key: the arrow keys move among its items. Returns the one that gets the focus. */
export function rove(event: KeyboardEvent): HTMLElement | undefined {
  const items = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>("[data-item]")];
  const at = items.indexOf(event.target as HTMLElement);
  const next =
    event.key === "Home"
      ? items[0]
      : event.key === "End"
        ? items.at(-1)
        : items[at + (MOVES.get(event.key) ?? NaN)];
  if (next) event.preventDefault();
  next?.focus();
  return next;
}
