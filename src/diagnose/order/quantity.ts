// Whether an account of the order has as many of a product as the buyer chose.
import { quote } from '../wording.js';
import type { Chosen } from './chosen.js';
import type { Item, Listing } from './listings.js';
import type { Judgement } from './placed.js';
import { isAbout } from './readings.js';

/** Whether one of the amounts is the price of so many. */
export const costs = ({ prices }: Chosen, count: number, amounts: number[]) =>
  prices.some((price) => price > 0 && amounts.some((amount) => isAbout(amount, price * count)));

/** The quantities that a row may stand for. A bare number counts once the price bears it out. */
function countsOf({ quantities, numbers, amounts }: Item, product: Chosen, sums: number[]): number[] {
  if (quantities.length > 0) return quantities;
  const borneOut = numbers.filter((count) => count > 1 && costs(product, count, [...amounts, ...sums]));
  if (borneOut.length > 0) return borneOut;
  // A page that showed the price of five beside its Add has that among its prices.
  if ((product.quantity ?? 1) > 1 && costs(product, product.quantity ?? 1, sums)) return [];
  return costs(product, 1, sums) && numbers.every((each) => each === 1) ? [1] : [];
}

/** With `wasEmpty`, nothing in the cart is left from an earlier visit. */
export function otherQuantity(product: Chosen, rows: Item[], { says, sums }: Listing, wasEmpty: boolean): Judgement {
  const { quantity, wish } = product;
  const counts = rows.map((row) => countsOf(row, product, sums));
  if (!quantity || counts.length === 0 || counts.some((each) => each.length === 0)) return 'unsure';
  const listed = counts.reduce((sum, [count = 0]) => sum + count, 0);
  const amounts = rows.flatMap((row) => row.amounts);
  // Five mugs may be sold as one line at the price of five.
  const fits = (wanted: number) =>
    listed === wanted || counts.flat().includes(wanted) || (listed === 1 && costs(product, wanted, amounts));
  const wanted = wish?.quantity ?? quantity;
  if (fits(wanted)) return undefined;
  const [kind, lists] = ['wrong-order/quantity', `${says} ${quote(rows[0]?.text ?? '')}`] as const;
  // The page's control may start from a least quantity, or a later step may have raised it.
  if (fits(quantity)) {
    const message = `${lists}. The buyer asked for ${wanted}, and the page's control stayed at ${quantity}.`;
    return listed > wanted ? 'unsure' : { kind, needsReview: true, message };
  }
  const isMore = listed > quantity;
  if (isMore && !(wasEmpty && costs(product, listed, [...amounts, ...sums]))) return 'unsure';
  return { kind, needsReview: isMore, message: `${lists}, but the buyer chose ${quantity}.` };
}
