// Lists that start short, and grow each time the reader asks.

import { byId, NARROW } from "scripts/dom.js";
import { showMore } from "scripts/state.js";

const GROWTH = 3;
const MOST_STEPS = 6;

export function room(view, state, { wide, narrow = wide }) {
  const steps = state.more.filter((name) => name === view).length;
  return (NARROW.matches ? narrow : wide) * GROWTH ** Math.min(steps, MOST_STEPS);
}

export function offerMore(view, isMore, words) {
  const offer = byId(`more-${view}`);
  offer.hidden = !isMore;
  offer.textContent = words ?? offer.textContent;
  offer.onclick = () => showMore(view);
}

export function firstOf(things, view, state, sizes) {
  const shown = things.slice(0, room(view, state, sizes));
  offerMore(view, shown.length < things.length);
  return shown;
}
