// Keep the reader's place, and the keyboard's, while the views change under them.

import { byId } from "scripts/dom.js";

const FOCUSABLE = "button, [role=button]";

const barBottom = () => byId("bar").getBoundingClientRect().bottom;

export function bringIntoView(section) {
  scrollBy(0, section.getBoundingClientRect().top - byId("bar").offsetHeight);
}

export function goTo(section) {
  bringIntoView(section);
  section.querySelector("h2").focus({ preventScroll: true });
}

// The view that the reader is looking at. The first, if they are past those that a search changes.
function sectionInView() {
  const views = [...document.querySelectorAll("#views > section:not([hidden])")];
  const middle = (barBottom() * 2 + innerHeight) / 3;
  return views.find((view) => view.getBoundingClientRect().bottom > middle) ?? byId("views");
}

function restoreFocus(focused, section) {
  if (focused.isConnected && focused.offsetParent && !focused.disabled) return;
  const same = (other) =>
    other.className === focused.className && other.textContent === focused.textContent;
  const twin = [...(section?.querySelectorAll(FOCUSABLE) ?? [])].find(
    (other) => other !== focused && same(other),
  );
  const heading = section?.hidden === false && section.querySelector("h2");
  (twin ?? (heading || byId("matches"))).focus({ preventScroll: true });
}

// Draw, and then show the start of the view that was being read, as what it holds is new.
export function keepingPlace(changes, draw) {
  const focused = document.activeElement;
  const acted = focused.closest("#views > section");
  const moves = Object.keys(changes).length > 0 && !("more" in changes);
  // A chosen item's story starts at the top, but the network is for walking from item to item.
  const fromTop = changes.item && acted?.id !== "network-section";
  const section = acted ?? sectionInView();
  const wasPastTop = byId("views").getBoundingClientRect().top < barBottom();
  const top = section.getBoundingClientRect().top;
  draw();
  if (moves && (wasPastTop || acted)) {
    if (fromTop || section.hidden) bringIntoView(byId("views"));
    else if (top < barBottom()) bringIntoView(section);
    else scrollBy(0, section.getBoundingClientRect().top - top);
  }
  if (focused !== document.body) {
    restoreFocus(focused, fromTop ? byId("views").querySelector("section:not([hidden])") : acted);
  }
}
