// The rules whose confidence differs between the two sets of baskets that `compare` was given.

import { besideRow, figuresCell } from "scripts/beside.js";
import { CHANGES } from "scripts/data.js";
import { byId, html } from "scripts/dom.js";
import { firstOf } from "scripts/more.js";
import { question } from "scripts/words.js";

const SIMPLEST_FIRST = [...CHANGES].sort((a, b) => a.items.length - b.items.length);

function row(change) {
  const [before, after] = change.periods.map(({ confidence }) => confidence);
  const trend = html("span", { class: "trend" }, after > before ? "▲ Higher in B" : "▼ Lower in B");
  const cells = change.periods.map((figures) => figuresCell(figures, "No such basket"));
  return besideRow([question(change), " ", trend], cells);
}

export function draw({ state, closeAmong, isStrong, isWanted }) {
  const passes = (change) => isWanted(change) && change.periods.some(isStrong);
  const changes = closeAmong(SIMPLEST_FIRST, passes);
  const rows = firstOf(changes, "comparison", state, { wide: 6, narrow: 3 }).map(row);
  byId("changes").tBodies[0].replaceChildren(...rows);
  byId("changes").hidden = !rows.length;
  byId("no-changes").hidden = rows.length > 0 || !CHANGES.length;
}
