// Progress is evidence: a count that rose, a total that appeared, a form that was filled in.

import type { Scene } from '../model/scene.js';
import { means } from '../recognize/actions.js';
import { type Item, type Journey, makesMember, type Progress, type Turn } from './move.js';
import { accountFormIn, demandsLogin } from './scene/accounts.js';
import { showsBuyersFields, withoutSideForms } from './scene/forms.js';
import { addsIn, isInCart, mayAddSilently, openedProduct, showsSomethingToPay } from './scene/goods.js';
import { keyOfScene } from './scene/key.js';
import { showsChosen } from './scene/methods.js';
import {
  all,
  countInCart,
  inBody,
  inFront,
  isCardField,
  isPriced,
  meaning,
  offersToPay,
  statesPrice,
} from './scene/traits.js';

export const startWith = (items: Item[], wantsCard = true): Progress => ({
  items,
  added: 0,
  inCheckout: false,
  hasCard: false,
  wantsCard,
  gained: [],
});

function withAdded(progress: Progress, count: number): Progress {
  const [item, ...rest] = progress.items;
  const quantity = (item?.quantity ?? 1) - count;
  return {
    ...progress,
    items: quantity > 0 ? [{ ...item, quantity }, ...rest] : rest,
    added: progress.added + 1,
    gained: progress.gained.filter((gain) => gain !== 'quantity'),
  };
}

/** With goods in the cart, whatever Checkout leads to is the checkout, unless it is a page that lies behind. */
function afterGoingOn({ move, scene: before, progress }: Turn, scene: Scene, turns: readonly Turn[]): boolean {
  const isBack = turns.some(
    (turn) => !turn.progress.inCheckout && turn.scene !== before && keyOfScene(turn.scene) === keyOfScene(scene),
  );
  if (isBack && !progress.gained.includes('form') && !showsBuyersFields(withoutSideForms(scene, false))) return false;
  if (move.act !== 'go-on' || progress.inCheckout) return progress.inCheckout;
  const hasGoods = progress.items.length === 0 && (showsSomethingToPay(before) || statesPrice(move.control));
  return hasGoods && means(move.control, 'checkout', 'continue');
}

function afterTurn(turn: Turn, scene: Scene, turns: readonly Turn[]): Progress {
  const { move, result, scene: before } = turn;
  let { progress } = turn;
  const filled = move.gains === 'form' ? (result.filled ?? []) : [];
  const isDone = result.effect === 'done';
  // A form may be sent, or a code applied, with no sign of it.
  const hasGained = move.gains === 'form' ? filled.some(({ field }) => field) : isDone;
  if (move.gains && hasGained) progress = { ...progress, gained: [...new Set([...progress.gained, move.gains])] };
  if (move.gains === 'form' && hasGained)
    return { ...progress, inCheckout: true, hasCard: progress.hasCard || filled.some(isCardField) };
  if (move.act === 'add' && (isDone || (result.effect === 'ignored' && mayAddSilently(before, move.control)))) {
    const isHeldUp = demandsLogin(scene) || (accountFormIn(scene) && !accountFormIn(before));
    return isHeldUp || openedProduct(before, move.control, scene) ? progress : withAdded(progress, move.count ?? 1);
  }
  if (!isDone) return progress;
  if (move.act === 'pay') return { ...progress, wantsCard: true };
  // A shop may send its new member anywhere.
  if (makesMember(move))
    return {
      ...progress,
      inCheckout: false,
      hasCard: false,
      gained: progress.gained.filter((gain) => gain !== 'form'),
    };
  if (move.act === 'back' || move.act === 'reopen' || move.tactic === 'retreat')
    return { ...progress, inCheckout: progress.inCheckout && progress.gained.includes('form') };
  // A button may add a product in words of its own, which only the cart's count gives away.
  const [item] = progress.items;
  // A header that has only now come up may show a cart that was full before.
  const rise = countInCart(scene) - countInCart(before);
  const hasRisen = rise === 1 || (rise > 1 && before.actions.some(meaning('cart')));
  if (move.act === 'click' && item && !item.name && hasRisen) return withAdded(progress, 1);
  return move.act === 'go-on' ? { ...progress, inCheckout: afterGoingOn(turn, scene, turns) } : progress;
}

/** A form with nothing to pay that leads to the shelves was the shop's door: a name for the table, a place to deliver to. */
function cameThroughDoor({ start, turns }: Journey, { inCheckout, added }: Progress, scene: Scene): boolean {
  if (!inCheckout || added > 0 || start.inCheckout || start.items.length === 0) return false;
  const hasCards = scene.actions.filter(all(isPriced, inBody, inFront)).length > 1 && !scene.actions.some(offersToPay);
  const isAtShelves = (addsIn(scene).length > 0 || hasCards) && !showsBuyersFields(withoutSideForms(scene, false));
  const showsBill = (each: Scene) => showsSomethingToPay(each) || each.fields.some(isCardField);
  return isAtShelves && ![scene, ...turns.map((turn) => turn.scene)].some(showsBill);
}

export function progressAt(journey: Journey, scene: Scene): Progress {
  const { goal, start, turns } = journey;
  const last = turns.at(-1);
  let progress = last ? afterTurn(last, scene, turns) : start;
  if (cameThroughDoor(journey, progress, scene))
    progress = { ...start, gained: progress.gained.filter((gain) => gain !== 'form') };
  const main = withoutSideForms(scene, progress.inCheckout);
  const isTopUp = last?.move.act === 'add' && last.progress.items.length === progress.items.length;
  while (progress.items.length > 0 && !(isTopUp && progress.items[0]?.name) && isInCart(main, progress))
    progress = { ...progress, items: progress.items.slice(1) };
  const isChosen = goal.method !== undefined && !progress.gained.includes('method') && showsChosen(main, goal.method);
  return isChosen ? { ...progress, gained: [...progress.gained, 'method'] } : progress;
}
