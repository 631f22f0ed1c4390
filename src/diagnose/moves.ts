// What the buyer's moves tell of how far they came.
import type { FactOf } from '../model/timeline.js';

type Moves = FactOf<'move'>[];

export const neverReachedGoods = (moves: Moves) =>
  moves.length > 0 && moves.every(({ stage, act }) => stage === 'shop' && act !== 'add' && act !== 'pay');

export const wasJoiningAt = (moves: Moves, t: number) =>
  /^(sign-up|log-in)$/.test(moves.findLast((move) => move.t <= t)?.tactic ?? '');

/** What the planner last meant to do with a control. Undefined where the flow's own steps pressed it. */
export const actOn = (moves: Moves, name: string) => moves.findLast(({ control }) => control?.name === name)?.act;
