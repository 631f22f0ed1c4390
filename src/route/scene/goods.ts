// The goods on a page, and whether the cart has them.
import type { Action, Control, Controls, Scene } from '../../model/scene.js';
import { intentsOfText, means } from '../../recognize/actions.js';
import { names, says } from '../../recognize/cues.js';
import { normalize } from '../../recognize/phrases.js';
import type { Progress } from '../move.js';
import { isCheckoutForm, showsBuyersFields, withoutSideForms } from './forms.js';
import {
  all,
  countInCart,
  inBody,
  inFront,
  isAdd,
  isCardField,
  isEnabled,
  isPriced,
  meaning,
  not,
  submits,
} from './traits.js';

export const leadsToPaying = all(meaning('checkout', 'pay'), inBody);
export const addsIn = ({ actions }: Controls) => actions.filter(all(isAdd, inFront));
export const steppersIn = ({ actions }: Controls) => actions.filter(all(meaning('increase'), inFront));
export const showsEmptyCart = ({ lines }: Scene) =>
  lines.some(({ text, role }) => role !== 'control' && says('empty-cart', text));
export const showsSomethingToPay = ({ total }: Scene) => Number(total?.amount) > 0;

export const showsCart = (scene: Scene) =>
  showsSomethingToPay(scene) ||
  showsEmptyCart(scene) ||
  scene.actions.some(leadsToPaying) ||
  scene.lines.some(({ role, text }) => role === 'heading' && means(intentsOfText(text), 'cart', 'checkout'));

/** Of several like controls, the one in the part of the page that names the product; an exact name before a longer one. */
export function besideProduct<Each extends Control>(controls: Each[], name: string): Each | undefined {
  const withLine = (fits: (line: string) => boolean) =>
    controls.find(({ description, surroundings = '' }) =>
      `${description.label}\n${surroundings}`.split('\n').some(fits),
    );
  return withLine((line) => normalize(line) === normalize(name)) ?? withLine((line) => names(line, name));
}

export const linksTo = ({ actions }: Controls, name: string) =>
  actions.filter(all(not(isAdd), inBody, ({ description }) => names(`${description.text} ${description.label}`, name)));

/** Whether the page is about the product of this button, and not a list whose controls are filters or other products'. */
export function isItsOwnPage(scene: Controls, button: Action): boolean {
  const adds = addsIn(scene);
  const amounts = steppersIn(scene).length || scene.fields.filter(({ purpose }) => purpose === 'quantity').length;
  return adds.length <= 1 || (button === adds[0] && amounts === 1);
}

/** Whether the cart already holds what is wanted next, so that no shopping is needed for it. */
export function isInCart(scene: Scene, progress: Progress): boolean {
  const name = progress.items[0]?.name;
  const isForm = isCheckoutForm(scene, progress);
  // Beside a card's fields, "Buy now" pays.
  const sellsNow = scene.actions.some(all(meaning('buy-now'), isPriced, not(submits), inFront));
  const sells = (sellsNow && !scene.fields.some(isCardField)) || scene.actions.some(isAdd);
  if (name) return isForm && !sells && scene.lines.some(({ text }) => names(text, name));
  if (isForm && !sells) return true;
  const leadsOn = isForm ? meaning('checkout', 'pay', 'continue') : all(leadsToPaying, isEnabled);
  // An empty cart may show its shipping as a total.
  return scene.actions.some(leadsOn) && showsSomethingToPay(scene) && !(sells && showsEmptyCart(scene));
}

/** An Add that shows nothing has often worked, and so has a Buy where there is a cart. Without one, Buy has to lead on. */
export const mayAddSilently = ({ actions }: Controls, button: Action) =>
  !meaning('buy-now')(button) || isAdd(button) || actions.some(meaning('cart'));

/** On a list, the button may only open the product's own page. "Book" may lead to a choice of times, seats or rooms. */
export function openedProduct(before: Scene, button: Action, after: Scene): boolean {
  const hasGoods =
    after.actions.some(leadsToPaying) ||
    showsSomethingToPay(after) ||
    showsBuyersFields(withoutSideForms(after, false)) ||
    countInCart(after) > countInCart(before);
  if (!isAdd(button) && after.url !== before.url && !hasGoods) return true;
  const hasLeftList = addsIn(after).length < addsIn(before).length || button.wraps;
  return after.url !== before.url && hasLeftList && addsIn(after).length > 0 && !after.actions.some(leadsToPaying);
}

/** Whether or not a drawer lies over it. A product's own page may list others below, but has one quantity. */
export function isList({ actions, fields }: Controls): boolean {
  const amounts =
    actions.filter(meaning('increase')).length || fields.filter(({ purpose }) => purpose === 'quantity').length;
  return actions.filter(isAdd).length > 1 && amounts !== 1;
}
