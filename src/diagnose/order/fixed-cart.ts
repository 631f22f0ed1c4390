// Signs of a cart that holds sample goods, whatever the buyer adds.
import type { OrderLine } from '../../model/order.js';
import { factsOf } from '../../model/timeline.js';
import { hasName, offersToAdd, pricesIn } from '../../recognize/order/items.js';
import { type Row, rowsIn } from '../../recognize/order/rows.js';
import { isAnalytics } from '../../recognize/requests.js';
import { cartCountsIn } from '../cart-counts.js';
import { quote } from '../wording.js';
import { type Chosen, isOf, titleOf } from './chosen.js';
import type { Item, Listing } from './listings.js';
import type { Judgement, PlacedOrder } from './placed.js';
import { costs } from './quantity.js';
import { isAbout, sumsOf } from './readings.js';

/** A cart of sample goods that no Add reaches: the order is as large as the cart was before, and is not what was chosen. */
export function unchangedCart(order: PlacedOrder, listing: Listing, chosen: Chosen[]): Judgement {
  const { says, items } = listing;
  const [first] = factsOf(order.facts, 'goods');
  const countOf = (rows: Item[]) => rows.reduce((sum, { quantities }) => sum + (quantities[0] ?? Number.NaN), 0);
  const later = cartCountsIn(order.facts).filter(({ t }) => t > (first?.t ?? 0));
  if (!first || later.length === 0 || later.some(({ count }) => count !== first.inCart)) return undefined;
  const added = chosen.reduce((sum, { quantity }) => sum + (quantity ?? Number.NaN), 0);
  const missed = chosen.find((product) => countOf(items.filter(isOf(product))) !== product.quantity);
  if (!missed || !(added < first.inCart) || countOf(items) !== first.inCart) return undefined;
  const message = `${says} ${first.inCart} items, as many as the cart held before the buyer added ${titleOf(missed)}. Check that Add reaches the cart that is paid for.`;
  return { kind: 'wrong-order/goods', needsReview: true, message };
}

/** The buyer went to the shelves and never got to add anything, as a request of theirs had no answer. */
function foundShelvesBare({ facts }: PlacedOrder): boolean {
  const moves = factsOf(facts, 'move');
  if (factsOf(facts, 'goods').length > 0 || moves.some(({ act }) => act === 'add')) return false;
  const failed = factsOf(facts, 'request-failed').filter(({ dropped, background }) => !dropped && !background);
  return factsOf(facts, 'request').some(
    (request) =>
      request.method === 'GET' &&
      /^(fetch|xhr)$/.test(request.resource) &&
      !isAnalytics(request) &&
      failed.some(({ id }) => id === request.id) &&
      moves.findLast(({ t }) => t <= request.t)?.tactic === 'go-to-shelves',
  );
}

/** A cart may have been filled beforehand on purpose, so a reviewer should look. */
export function sampleGoods(order: PlacedOrder, listings: Listing[]): Judgement {
  const listing = listings.find(({ items }) => items.some(({ quantities }) => quantities.length > 0));
  if (!listing || !foundShelvesBare(order)) return undefined;
  const listed = listing.items.map(({ text }) => quote(text)).join(', ');
  const message = `${listing.says} ${listed}, but the buyer added nothing: a request of the product list had no answer. Check that the cart holds no sample goods.`;
  return { kind: 'wrong-order/goods', needsReview: true, message };
}

const largestOf = ({ amounts }: Row) => Math.max(0, ...amounts.map(({ amount }) => Number(amount)));

/** The rows with words in them, where the rows above a summary's first sum come to that sum. */
function rowsThatAddUp(lines: OrderLine[]): Row[] {
  const rows = rowsIn(lines);
  const sum = rows.find(({ kind, amounts }) => (kind === 'subtotal' || kind === 'total') && amounts.length > 0);
  if (!sum) return [];
  const goods = rows.filter((row) => !row.kind && !row.isOffer && row.to < sum.from);
  // With an Add among them, the rows are shelves.
  if (lines.slice(goods[0]?.from, sum.from).some(offersToAdd)) return [];
  const addsUp = sumsOf(goods.map((row) => [0, largestOf(row)]))?.some(
    (each) => each > 0 && isAbout(each, largestOf(sum)),
  );
  return addsUp ? goods.filter(({ label }) => /\p{L}{3}/u.test(label)) : [];
}

/** The last summary that lists its goods has the name or the price of nothing that was chosen. */
export function foreignRows({ bills }: PlacedOrder, chosen: Chosen[]): Judgement {
  const lines = bills.findLast((bill) => rowsThatAddUp(bill.lines).length > 0)?.lines;
  const last = chosen.at(-1);
  if (!lines || !last?.isOnShelf) return undefined;
  const amounts = pricesIn(lines);
  const isAbsent = (product: Chosen) =>
    product.names.length > 0 &&
    product.prices.length > 0 &&
    !lines.some(({ text }) => product.names.some((name) => hasName(text, name))) &&
    [1, product.quantity ?? 1].every((count) => !costs(product, count, amounts));
  const listed = rowsThatAddUp(lines).map(({ text }) => quote(text));
  const message = `The summary lists ${listed.join(', ')}, but the buyer chose ${titleOf(last)}.`;
  return chosen.every(isAbsent) ? { kind: 'wrong-order/goods', needsReview: true, message } : undefined;
}
