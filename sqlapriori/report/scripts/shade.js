// The colour of a lift, the same in both charts.

import { RULES } from "scripts/data.js";

const PALE = [130, 185, 205];
const DARK = [16, 48, 110];
// Lift is a ratio, and one rare rule can have a thousand times that of the rest.
const LEAST = Math.log(RULES.reduce((least, { lift }) => Math.min(least, lift), Infinity));
const RANGE = Math.log(RULES.reduce((most, { lift }) => Math.max(most, lift), 0)) - LEAST;

export const LEGEND_RANKS = RANGE ? [0, 0.25, 0.5, 0.75, 1] : [1];
export const liftRank = (lift) => (RANGE ? (Math.log(lift) - LEAST) / RANGE : 1);
export const liftAt = (rank) => Math.exp(LEAST + rank * RANGE);
export const shade = (rank) =>
  `rgb(${PALE.map((pale, index) => Math.round(pale + (DARK[index] - pale) * rank))})`;
