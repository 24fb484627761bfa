// The item network. The browser lays the labels out as text in columns, so they keep their size
// and cannot cover each other. The links are then drawn between them.

import { IS_CUT, PRODUCTS } from "scripts/data.js";
import { byId, html, NARROW, svg } from "scripts/dom.js";
import { familiesOf, linksOf, otherEnd, twoColumns } from "scripts/graph.js";
import { offerMore, room } from "scripts/more.js";
import { liftRank, shade } from "scripts/shade.js";
import { counted, itemName, sentence, whole } from "scripts/words.js";

const RULES_FOR_EACH_FAMILY = 100;
const OWN_LINKS_AT_FIRST = { wide: 72, narrow: 32 };
const SPOKES = { wide: 24, narrow: 8 };
const ARROW = { length: 8, halfWidth: 4 };
// A link within a column bends further out the longer it is.
const outerBend = (length) => Math.min(32, 4 + length / 8);

const drawings = new WeakMap();
const resizing = new ResizeObserver((panels) => {
  const measured = panels.map(({ target }) => drawings.get(target)());
  for (const paint of measured) paint();
});

// Where each link meets each of its labels: on the side that faces the other, or the outer one.
function portsOf(links, boxes, width) {
  const ports = links.map(({ ends }) =>
    ends.map((item, index) => {
      const [box, other] = [boxes.get(item), boxes.get(ends[1 - index])];
      const facing = Math.sign(other.left - box.left) || (box.left + box.right > width ? 1 : -1);
      // In this order along a side, links across the gap do not cross, and outer ones nest.
      const toward = other.left === box.left ? 1 / (other.top - box.top) : other.top;
      return { item, box, facing, toward, x: facing > 0 ? box.right : box.left };
    }),
  );
  const inOrder = ports.flat().sort((a, b) => a.toward - b.toward);
  for (const port of inOrder) {
    const { box, facing } = port;
    const beside = inOrder.filter((other) => other.box === box && other.facing === facing);
    port.y = box.top + (box.height * (beside.indexOf(port) + 0.5)) / beside.length;
  }
  return ports;
}

function drawLink({ size, rules }, ports) {
  const [a, b] = ports;
  const isOuter = a.facing === b.facing;
  const bend = isOuter ? outerBend(Math.abs(a.y - b.y)) : Math.abs(a.x - b.x) / 2 - ARROW.length;
  const out = (port, far, aside = 0) => `${port.x + port.facing * far},${port.y + aside}`;
  const [base, handle] = [ARROW.length, ARROW.length + bend];
  const tip = (port) => out(port, rules.has(port.item) ? base : 0);
  const curve = `${out(a, base)} C${out(a, handle)} ${out(b, handle)} ${out(b, base)}`;
  const arrow = (port) =>
    [out(port, 0), out(port, base, ARROW.halfWidth), out(port, base, -ARROW.halfWidth)].join(" ");
  const said = [...rules.values()];
  const color = shade(liftRank(Math.max(...said.map((rule) => rule.lift))));
  return svg(
    "g",
    { class: size > 2 ? "link partial" : "link", color },
    svg("title", {}, said.map((rule) => sentence(rule).textContent).join("\n")),
    svg("path", { d: `M${tip(a)} L${curve} L${tip(b)}` }),
    ...ports.filter(({ item }) => rules.has(item)).map((p) => svg("polygon", { points: arrow(p) })),
  );
}

function panel(columns, links, hub = null) {
  const nodes = new Map(columns.flat().map((item) => [item, itemName(item, "node")]));
  nodes.get(hub)?.classList.add("hub");
  const lines = svg("svg", { preserveAspectRatio: "none", "aria-hidden": true });
  const stacks = columns.map((items) => html("div", {}, ...items.map((item) => nodes.get(item))));
  const made = html(
    "div",
    { class: columns.length > 2 ? "panel wide" : "panel" },
    lines,
    ...stacks,
  );
  drawings.set(made, () => {
    const { offsetWidth: width, offsetHeight: height } = made;
    const box = (node) =>
      new DOMRect(node.offsetLeft, node.offsetTop, node.offsetWidth, node.offsetHeight);
    const ports = portsOf(links, new Map([...nodes].map(([i, node]) => [i, box(node)])), width);
    return () => {
      lines.setAttribute("viewBox", `0 0 ${width} ${height}`);
      lines.replaceChildren(...links.map((link, index) => drawLink(link, ports[index])));
    };
  });
  resizing.observe(made);
  return made;
}

function ownLinks({ state, rules, product }) {
  const links = linksOf(rules, product);
  const isAll = state.more.includes("network");
  const shown = isAll ? links : links.slice(0, room("network", state, OWN_LINKS_AT_FIRST));
  offerMore("network", shown.length < links.length, `All ${counted(links.length, "link")}`);
  const each = SPOKES[NARROW.matches ? "narrow" : "wide"];
  const panels = [];
  for (let start = 0; start < shown.length; start += each) {
    const some = shown.slice(start, start + each);
    const others = some.map((link) => otherEnd(link, product));
    const half = (parity) => others.filter((_, index) => index % 2 === parity);
    const isWide = !NARROW.matches && others.length > 3;
    panels.push(panel(isWide ? [half(0), [product], half(1)] : [[product], others], some, product));
  }
  const some = shown.length < links.length ? `the first ${whole(shown.length)} of ` : "";
  const all = counted(links.length, "link") + (IS_CUT ? " in this report" : "");
  return [panels, `${PRODUCTS[product].name}: ${some}its ${all}.`];
}

function families({ state, closeRules }) {
  const most = room("network", state, { wide: 9, narrow: 4 });
  // A longer rule links each item that rides along in it, so those wait until an item is chosen.
  const pairs = closeRules.filter(({ items }) => items.length === 2);
  const first = (pairs.length ? pairs : closeRules).slice(0, most * RULES_FOR_EACH_FAMILY);
  const links = linksOf(first);
  const found = familiesOf(links, most);
  const total = (part) => found.reduce((sum, family) => sum + family[part].length, 0);
  const isCut = total("links") < links.length || first.length < closeRules.length;
  offerMore("network", isCut && found.length === most, "More links");
  return [
    found.map((family) => panel(twoColumns(family), family.links)),
    `${counted(total("items"), "item")} and ${counted(total("links"), "link")}` +
      (isCut ? ", from the top of the table. Choose an item to see all its links." : "."),
  ];
}

export function draw(scope) {
  resizing.disconnect();
  const [panels, said] = scope.product === null ? families(scope) : ownLinks(scope);
  byId("network").replaceChildren(...panels);
  byId("network-scope").textContent = said;
}
