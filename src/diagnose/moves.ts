// What the buyer's moves tell of how far they came.
import { type FactOf, factsOf, type Timeline } from '../model/timeline.js';
import { pricesIn } from '../recognize/order/items.js';

type Moves = FactOf<'move'>[];

function sawNoPrice(timeline: Timeline): boolean {
  const regions = factsOf(timeline, 'scene').flatMap((scene) => scene.regions);
  const texts = regions.flatMap(({ lines, controls }) => [...lines, ...controls.map(({ name }) => ({ text: name }))]);
  return regions.length > 0 && !pricesIn(texts).some((price) => price > 0);
}

/** What follows a real Add is the cart, a choice, a login or another try. */
const leadsToShelves = ({ act }: Moves[number], index: number, moves: Moves) =>
  act !== 'add' || /^(go-to-shelves|look-around)$/.test(moves[index + 1]?.tactic ?? '');

export function neverReachedGoods(timeline: Timeline): boolean {
  const moves = factsOf(timeline, 'move');
  if (moves.length === 0 || moves.some(({ stage, act }) => stage === 'checkout' || act === 'pay')) return false;
  // A banner's "Order now" is pressed as an Add for want of anything better, and adds nothing.
  const onlyBrowsed = moves.every(({ stage }) => stage === 'shop') && moves.every(leadsToShelves);
  return onlyBrowsed || (factsOf(timeline, 'goods').length === 0 && sawNoPrice(timeline));
}

/** A flow that names its product may have missed only that one. */
export const foundNoGoods = (timeline: Timeline) =>
  factsOf(timeline, 'wish').length === 0 && neverReachedGoods(timeline);

export const isJoining = (move: Moves[number] | undefined) => /^(sign-up|log-in)$/.test(move?.tactic ?? '');
export const wasJoiningAt = (moves: Moves, t: number) => isJoining(moves.findLast((move) => move.t <= t));

/** What the planner last meant to do with a control. Undefined where the flow's own steps pressed it. */
export const actOn = (moves: Moves, name: string) => moves.findLast(({ control }) => control?.name === name)?.act;
