// Whether the goods that are shown, sent to the shop or given to the provider are those that the buyer chose.
import { factsOf } from '../../model/timeline.js';
import { names } from '../../recognize/cues.js';
import { withoutMoney } from '../../recognize/money-text.js';
import { hasName, statesOption } from '../../recognize/order/items.js';
import { hasWord } from '../../recognize/order/words.js';
import { cartCountsIn } from '../cart-counts.js';
import { quote } from '../wording.js';
import { type Chosen, chosenIn, hasOnlyAdded, isOf, rivalsIn, titleOf } from './chosen.js';
import { foreignRows, sampleGoods, unchangedCart } from './fixed-cart.js';
import { type Item, type Listing, listingsOf } from './listings.js';
import type { Judgement, PlacedOrder } from './placed.js';
import { costs, otherQuantity } from './quantity.js';
import { isAbout } from './readings.js';

const isChosen = (chosen: Chosen[]) => (item: Item) => chosen.some((product) => isOf(product)(item));

/** Whether its rows are all that is paid for. */
function isWhole({ items, sums }: Listing): boolean {
  const listed = items.reduce((sum, { amounts }) => sum + Math.max(0, ...amounts), 0);
  return sums.length === 0 || sums.some((sum) => isAbout(sum, listed));
}

function rowsOf(product: Chosen, { items }: Listing, isAlone: boolean): Item[] {
  // A request may give only an id, and a page with one thing to buy needs no Add.
  const isNameless = product.names.length === 0 || items[0]?.text.startsWith('×');
  return isAlone && items.length === 1 && isNameless ? items : items.filter(isOf(product));
}

function missingGoods(product: Chosen, listing: Listing, chosen: Chosen[], rivals: string[]): Judgement {
  const { says, items, mentions, sums } = listing;
  const { names: own, prices, wish, isOnShelf, quantity = 1 } = product;
  const isListed = mentions.some((text) => own.some((name) => hasName(text, name)));
  // Of several that were tried, one may have been sold out. Only the flow says that it wants them all.
  const isWanted = wish !== undefined || (chosen.length === 1 && prices.length > 0);
  if (own.length === 0 || items.length === 0 || isListed || !isWanted) return undefined;
  const [kind, listed] = ['wrong-order/goods', items.map(({ text }) => quote(text)).join(', ')] as const;
  const isCertain = wish !== undefined || isOnShelf;
  // Its price under another name may be the product after all.
  const hasItsPrice = ({ amounts }: Item) => costs(product, 1, amounts) || costs(product, quantity, amounts);
  // What is only advertised beside the order has no quantity, and is not what is paid for.
  const isBought = ({ quantities, amounts }: Item) =>
    quantities.length > 0 || amounts.some((amount) => sums.some((sum) => isAbout(sum, amount)));
  const other = items.find(
    (item) => rivals.includes(item.name ?? '') && isBought(item) && (isCertain || !hasItsPrice(item)),
  );
  if (other) return { kind, message: `${says} ${quote(other.text)}, but the buyer chose ${titleOf(product)}.` };
  if (!isWhole(listing)) return undefined;
  if (items.every(isChosen(chosen)))
    return { kind, message: `${says} ${listed}, without ${titleOf(product)}, which the buyer added too.` };
  const isForeign =
    isCertain && sums.length > 0 && prices.length > 0 && product.options.length === 0 && !items.some(hasItsPrice);
  return isForeign
    ? { kind, needsReview: true, message: `${says} ${listed}, but the buyer chose ${titleOf(product)}.` }
    : undefined;
}

/** For a cart that began empty. A part that the product needs may have a row of its own, so a reviewer should look. */
function extraGoods({ facts }: PlacedOrder, listing: Listing, chosen: Chosen[]): Judgement {
  const { says, items, sums } = listing;
  const isStated = ({ quantities, amounts }: Item) => quantities.length > 0 && amounts.some((amount) => amount > 0);
  // An Add that is pressed again after a sign-up leaves its count in doubt, but brings no other product.
  const isKnown = (product: Chosen) =>
    (product.quantity !== undefined || hasOnlyAdded(facts)) &&
    product.options.length === 0 &&
    items.some(isOf(product));
  if (chosen.length === 0 || !chosen.every(isKnown)) return undefined;
  if (sums.length === 0 || !isWhole(listing) || !items.every(isStated)) return undefined;
  const extra = items.find(
    (item) => !isChosen(chosen)(item) && !hasWord(item.text, 'partly', 'fee', 'shipping', 'tax'),
  );
  const message = extra && `${says} ${quote(extra.text)}, which the buyer did not add.`;
  return message ? { kind: 'wrong-order/goods', needsReview: true, message } : undefined;
}

function otherOption({ options }: Chosen, rows: Item[], { says }: Listing): Judgement {
  const taken = options.map(({ value }) => value);
  for (const { value, candidates } of options) {
    if (rows.some(({ rest }) => rest.some((text) => names(text, withoutMoney(value))))) continue;
    const others = candidates.filter((each) => !taken.includes(each));
    const row = rows.find(({ rest }) => others.some((other) => statesOption(rest, other)));
    const message = row && `${says} ${quote(row.text)}, but the buyer chose ${quote(value)}.`;
    if (message) return { kind: 'wrong-order/option', message };
  }
  return undefined;
}

/** Tax, a currency or a default option may rightly change a price on its way to the cart, so this is only a warning. */
function otherPrice({ prices, options }: Chosen, rows: Item[], { says, sums }: Listing): Judgement {
  const [row] = rows;
  if (!row || rows.length > 1 || sums.length === 0 || prices.length === 0 || options.length > 0) return undefined;
  const counts = [1, ...row.quantities, ...row.numbers];
  const asked = prices.flatMap((price) => counts.map((count) => price * count));
  const isKept = row.amounts.some((amount) => asked.some((each) => Math.abs(amount - each) < 1));
  if (isKept || row.amounts.length === 0 || row.quantities.length === 0) return undefined;
  const message = `${says} ${quote(row.text)}, but the price beside its Add was ${prices.join(' or ')}.`;
  return { kind: 'warning/other-price', needsReview: true, message };
}

/** The cart's button showed no number before the first Add, and does show one. */
function startedEmpty(order: PlacedOrder): boolean {
  const [first] = factsOf(order.facts, 'goods');
  const badges = cartCountsIn(order.facts);
  return first?.inCart === 0 && badges.length > 0 && badges.every(({ t }) => t > first.t);
}

export function judgeGoods(order: PlacedOrder): Judgement[] {
  const chosen = chosenIn(order.facts);
  const rivals = rivalsIn(order.facts, chosen);
  const listings = listingsOf(order, [...chosen, { names: rivals, packs: [] }]);
  const wasEmpty = startedEmpty(order);
  const judgements = chosen.map((product): Judgement => {
    const found = listings.map((listing) => [product, rowsOf(product, listing, chosen.length === 1), listing] as const);
    const quantities = found.map((each) => otherQuantity(...each, wasEmpty));
    const fault = [
      ...listings.map((listing) => missingGoods(product, listing, chosen, rivals)),
      ...quantities,
      ...found.map((each) => otherOption(...each)),
      ...found.map((each) => otherPrice(...each)),
    ].find((each) => typeof each === 'object');
    const { quantity = 1, value: variant } = product.wish ?? {};
    const isCounted = quantity === 1 || quantities.includes(undefined);
    const showsVariant = !variant || found.some(([, rows]) => rows.some(({ text }) => names(text, variant)));
    return fault ?? (isCounted && showsVariant ? undefined : 'unsure');
  });
  const isUnfollowed = factsOf(order.facts, 'wish')
    .flatMap(({ items }) => items)
    .some((wish) => (wish.quantity > 1 || wish.value) && !chosen.some((each) => each.wish === wish));
  const extra = listings
    .map((listing) => (wasEmpty ? extraGoods(order, listing, chosen) : unchangedCart(order, listing, chosen)))
    .find(Boolean);
  const isExplained = [...judgements, extra].some((each) => typeof each === 'object');
  return [
    ...judgements,
    extra,
    isExplained ? undefined : foreignRows(order, chosen),
    sampleGoods(order, listings),
    isUnfollowed ? 'unsure' : undefined,
  ];
}
