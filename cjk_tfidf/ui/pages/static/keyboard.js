
// A list is one tab stop, and the arrow keys move within it.

const ITEM = "[data-item], [data-k], [data-word]";

function giveTabStops(within = document) {
  for (const list of all("[data-list]", within)) {
    const items = all(ITEM, list);
    const stop = items.find((item) => item.matches("[aria-current]")) ?? items.find((item) => !item.closest("[hidden]"));
    for (const item of items) item.tabIndex = item === stop ? 0 : -1;
  }
}

// Up and down go from row to row where a list has rows, and otherwise as left and right do.
function neighbour(list, item, key) {
  const items = all(ITEM, list).filter((each) => !each.closest("[hidden]"));
  const row = (each) => each.closest("[data-row], tr") ?? each;
  const at = items.indexOf(item);
  const [before, after] = [items.slice(0, at), items.slice(at + 1)];
  const column = at - items.findIndex((each) => row(each) === row(item));
  const inRowOf = (other) => {
    const cells = other ? items.filter((each) => row(each) === row(other)) : [item];
    return cells[column] ?? cells.at(-1);
  };
  return {
    ArrowLeft: () => before.at(-1) ?? item,
    ArrowRight: () => after[0] ?? item,
    ArrowUp: () => inRowOf(before.findLast((each) => row(each) !== row(item))),
    ArrowDown: () => inRowOf(after.find((each) => row(each) !== row(item))),
    Home: () => items[0],
    End: () => items.at(-1),
  }[key]?.();
}

on("keydown", ITEM, (item, event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const list = item.closest("[data-list]");
  const next = list && neighbour(list, item, event.key);
  const pressed = item instanceof SVGElement && ["Enter", " "].includes(event.key);
  if (next || pressed) event.preventDefault();
  if (pressed) press(item);
  next?.focus();
});

// A mark's title is its full name. The browser shows it to the mouse, and this to the keyboard and to a finger.
function showTip(item) {
  const tip = byId("tip");
  tip.textContent = item.querySelector(":scope > title")?.textContent ?? "";
  tip.hidden = !tip.textContent || (item.matches("[data-k], [data-word]") && !item.matches(":focus-visible"));
  const { left, bottom } = item.getBoundingClientRect();
  Object.assign(tip.style, { left: 0, top: `${scrollY + bottom + 6}px` });
  tip.style.left = `${Math.max(8, Math.min(left, document.documentElement.clientWidth - tip.offsetWidth - 8))}px`;
}

on("focusin", ITEM, (item) => {
  const list = item.closest("[data-list]");
  for (const stop of list ? all('[tabindex="0"]', list) : []) stop.tabIndex = -1;
  item.tabIndex = 0;
  showTip(item);
});
on("focusout", ITEM, () => (byId("tip").hidden = true));

// A page in a notebook has no address of its own, so a link to a part of it would leave it.
on("click", 'a[href^="#"]', (link, event) => {
  event.preventDefault();
  const target = byId(link.getAttribute("href").slice(1));
  target.classList.add("open");
  target.scrollIntoView();
  target.focus({ preventScroll: true });
});

on("click", "#close", () => closePanel());
on("keydown", "body", (_, event) => event.key === "Escape" && !event.isComposing && closePanel());

function closePanel() {
  byId("tip").hidden = true;
  byId("panel")?.classList.remove("open");
  if (byId("panel")?.contains(document.activeElement)) (all(".chosen").find(isShown) ?? byId("main")).focus();
}

giveTabStops();
