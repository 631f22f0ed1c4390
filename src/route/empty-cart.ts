import { isMadeAdd, joinedAt, type Turn } from './move.js';
import { showsEmptyCart, showsSomethingToPay } from './scene/goods.js';
import type { Situation } from './situation.js';

/** The Adds after which the cart was seen to be empty, as long as it has never had anything to pay. */
export function addsInVain({ turns, whole }: Situation): Turn[] {
  const scenes = [...turns.map(({ scene }) => scene), whole];
  if (scenes.some(showsSomethingToPay)) return [];
  const lastEmpty = scenes.findLastIndex(showsEmptyCart);
  // A guest's Add may fail where a member's works.
  const joined = joinedAt(turns);
  return turns.filter((turn, index) => index > joined && index < lastEmpty && isMadeAdd(turn));
}
