// What the buyer put in the cart, as far as the facts leave no doubt about it.
import { groupBy } from '../../model/group-by.js';
import { type Fact, type FactOf, factsOf, type Timeline } from '../../model/timeline.js';
import { intentsOfText, means } from '../../recognize/actions.js';
import { says } from '../../recognize/cues.js';
import { hasName } from '../../recognize/order/items.js';
import { namesQuantity } from '../../recognize/order/words.js';
import { saysCartIsEmpty } from '../cart-counts.js';
import { quote } from '../wording.js';

type Goods = FactOf<'goods'>;

export interface Chosen {
  /** What it may be called, the likeliest first. None for goods that needed no Add. */
  names: string[];
  /** Absent when the buyer may have changed it in a way that cannot be counted. */
  quantity: number | undefined;
  prices: number[];
  packs: number[];
  options: Goods['options'];
  /** It stood among other products, so its card and its name are not in doubt. */
  isOnShelf: boolean;
  wish: FactOf<'wish'>['items'][number] | undefined;
}

export const titleOf = ({ names: [name] }: Chosen) => (name ? quote(name) : 'it');
export const isOf = (product: Chosen) => (item: { name: string | undefined }) =>
  product.names.includes(item.name ?? '');

/** The planner's moves that may change what is in the cart without an Add. */
const CHANGES_CART = /^(set-quantity|meet-minimum|tick-in-cart|use-plain-button|look-around|pick-)/;

const isQuantityEntry = (fact: Fact): fact is FactOf<'value' | 'choose'> =>
  (fact.type === 'choose' || (fact.type === 'value' && fact.when === 'typed')) && namesQuantity(fact.control.name);

function mayChangeCart(click: FactOf<'click'>, facts: Timeline): boolean {
  const cause = facts.findLast(({ type, t }) => t <= click.t && (type === 'move' || type === 'step'));
  if (cause?.type === 'move') return cause.confidence === 'guess' || CHANGES_CART.test(cause.tactic);
  const meant = intentsOfText(click.control.name);
  const isHarmless = means(meant, 'cart', 'checkout', 'continue', 'pay', 'guest', 'apply-coupon', 'method-card');
  const isEntry = cause?.type === 'step' && cause.name !== 'click';
  return !isHarmless && !isEntry && !says('carousel', click.control.name);
}

/** What the buyer's later acts make of a quantity. One that was typed or picked in the cart replaces it. */
function quantityAfter(added: number | undefined, since: number, facts: Timeline, isAlone: boolean) {
  const adds = factsOf(facts, 'goods');
  const later = facts.filter(({ t }) => t > Math.max(since, adds.at(-1)?.t ?? -1));
  const clicks = factsOf(later, 'click');
  const pressedAdd = adds.length > 0 && facts.find(({ type, t }) => type === 'click' && t >= (adds.at(-1)?.t ?? 0));
  const entry = later.findLast(isQuantityEntry);
  if (clicks.some((click) => click !== pressedAdd && click.t > (entry?.t ?? 0) && mayChangeCart(click, facts)))
    return undefined;
  if (!entry) return added;
  // Many carts take a new quantity only with a button of their own.
  return isAlone && adds.length === 0 ? Number(entry.value) || undefined : undefined;
}

/** Since the first Add, the buyer has clicked nothing else that may have put goods in the cart. */
export function hasOnlyAdded(facts: Timeline): boolean {
  const since = factsOf(facts, 'goods')[0]?.t ?? Infinity;
  return !factsOf(facts, 'click').some((click) => click.t > since && mayChangeCart(click, facts));
}

/** A click that missed its Add may have pressed another product's. */
function hasMissedAdd(facts: Timeline): boolean {
  const acts = facts.filter(({ type }) => /^(goods|move|step|stray-click)$/.test(type));
  return acts.some(({ type }, index) => type === 'stray-click' && acts[index - 1]?.type === 'goods');
}

/** Without the Adds after which the cart was seen to be empty, where a later one may have filled it. */
function addsThatTook(facts: Timeline): Goods[] {
  const adds = factsOf(facts, 'goods');
  const empty = factsOf(facts, 'scene').findLast((scene) => scene.t < (adds.at(-1)?.t ?? 0) && saysCartIsEmpty(scene));
  const later = adds.filter(({ t }) => t > (empty?.t ?? -1));
  return later[0]?.inCart === 0 ? later : adds;
}

export function chosenIn(facts: Timeline): Chosen[] {
  if (hasMissedAdd(facts)) return [];
  const wishes = factsOf(facts, 'wish').flatMap(({ items }) => items);
  const wishFor = ({ candidates }: Goods) =>
    wishes
      .filter(({ name }) => candidates.some((each) => hasName(each, name)))
      .sort((a, b) => b.name.length - a.name.length)[0];
  const products = groupBy(addsThatTook(facts), (goods) => wishFor(goods)?.name ?? goods.candidates[0]);
  if (products.size === 0) {
    const quantity = quantityAfter(undefined, -1, facts, true);
    return quantity
      ? [{ names: [], quantity, prices: [], packs: [], options: [], isOnShelf: false, wish: undefined }]
      : [];
  }
  return [...products.values()].flatMap((adds) => {
    const last = adds.at(-1);
    if (!last) return [];
    const wish = wishFor(last);
    const sum = adds.reduce((count, { quantity }) => count + (quantity ?? Number.NaN), 0);
    // Of two presses, the first may only have opened the product or been refused.
    const isCounted = adds.length === 1 || sum === wish?.quantity;
    const added = (isCounted && sum) || (adds.length === 1 && last.quantity === undefined ? wish?.quantity : undefined);
    return {
      names: wish ? last.candidates.filter((each) => hasName(each, wish.name)) : last.candidates,
      quantity: quantityAfter(added, last.t, facts, products.size === 1),
      prices: last.prices,
      packs: last.packs ?? [],
      options: adds.flatMap(({ options }) => options),
      isOnShelf: last.considered.length > 1,
      wish,
    };
  });
}

/** The other products that the buyer saw: beside the chosen ones, or on the shelves before. */
export function rivalsIn(facts: Timeline, chosen: Chosen[]): string[] {
  const shelves = factsOf(facts, 'scene').filter(({ t }) => t <= (factsOf(facts, 'goods')[0]?.t ?? -1));
  const linesOf = ({ regions }: FactOf<'scene'>) => regions.flatMap(({ lines }) => lines);
  // Whatever else the product's own page says may be its name.
  const here = shelves.slice(-1).flatMap(linesOf);
  const headings = shelves
    .flatMap(linesOf)
    .flatMap(({ text, role }) => (role === 'heading' && !here.some((line) => hasName(line.text, text)) ? text : []));
  const own = chosen.flatMap(({ names }) => names);
  const all = [...factsOf(facts, 'goods').flatMap(({ considered }) => considered), ...headings];
  return [...new Set(all)].filter((name) => !own.some((each) => hasName(each, name)));
}
