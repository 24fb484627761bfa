// Draw every view that the page has from the state, now and whenever it changes.

import { byId, NARROW } from "scripts/dom.js";
import { keepingPlace } from "scripts/place.js";
import { scopeOf } from "scripts/scope.js";
import { follow } from "scripts/state.js";
import * as comparison from "views/comparison.js";
import * as controls from "views/controls.js";
import * as evaluation from "views/evaluation.js";
import * as findings from "views/findings.js";
import * as groups from "views/groups.js";
import * as network from "views/network.js";
import * as partners from "views/partners.js";
import * as rules from "views/rules.js";
import * as scatter from "views/scatter.js";

const KNOWN = { findings, partners, groups, rules, evaluation, comparison, network, scatter };
const VIEWS = Object.entries(KNOWN)
  .filter(([name]) => byId(`${name}-section`))
  .map(([, view]) => view);

let scope;

function draw() {
  for (const view of [...VIEWS, controls]) view.draw(scope);
}

for (const view of [...VIEWS, controls]) view.connect?.(() => scope);
follow((state, changes) => {
  scope = scopeOf(state);
  keepingPlace(changes, draw);
}, controls.canShow);
NARROW.addEventListener("change", draw);
