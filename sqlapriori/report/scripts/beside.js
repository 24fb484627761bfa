// Rules with their figures in two places or periods, side by side.

import { bar, html, muted } from "scripts/dom.js";
import { asLikely, counted, percent } from "scripts/words.js";

// `figures` may be missing. Then `absent` says why.
export function figuresCell(figures, absent) {
  if (!figures || figures.confidence === null) return html("td", { class: "muted" }, absent);
  const { confidence, lift, count } = figures;
  const facts = [counted(count, "basket"), ...(lift ? [asLikely(lift)] : [])];
  const share = html("strong", {}, percent(confidence));
  return html("td", {}, share, bar(confidence), muted(facts.join(" · ")));
}

export const besideRow = (said, cells) => html("tr", {}, html("td", {}, ...said), ...cells);
