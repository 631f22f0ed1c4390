// What the goods of a summary may add to its sum.
import { MASK } from '../../model/redact.js';
import { withoutMoney } from '../../recognize/money-text.js';
import { itemsIn, type ListedItem } from '../../recognize/order/items.js';
import type { Row } from '../../recognize/order/rows.js';
import { hasWord, namesQuantity } from '../../recognize/order/words.js';
import { normalize } from '../../recognize/phrases.js';
import { sumsOf, type Term } from './readings.js';
import { amountsOf, isForeign, isPriced, type Sheet } from './sheet.js';

/** What a sum starts from: the goods, or a subtotal. */
export interface Start {
  terms: Term[];
  texts: string[];
  /** The places of its first and last line. */
  from: number;
  to: number;
  /** Each part is known for what it is, and nothing says that there are more. */
  isSure: boolean;
  /** How many units are known to be in it. Each may have been rounded. */
  units: number;
}

/** A quantity that is not shown, such as nights or seats, may be any of these. */
const UNSTATED = Array.from({ length: 60 }, (_, index) => index + 1);
/** Of other prices than those known for goods, the nearest are tried. So are the first few within one row. */
const MOST = { strays: 6, amountsInRow: 4 };
/** A quantity stands within this many lines of its price. */
const NEAR = 2;

type Costed = Pick<ListedItem, 'name' | 'text' | 'amounts' | 'quantities' | 'numbers'>;

function costOf({ amounts, quantities, numbers, name, text }: Costed, { products }: Sheet, isAlone: boolean): Term {
  const prices = products.find(({ names }) => names.includes(name ?? ''))?.prices ?? [];
  const isOffered = hasWord(text, 'free', 'discount', 'saving');
  const isUnitPrice = amounts.length === 1 && (prices.includes(amounts[0] ?? 0) || hasWord(text, 'each'));
  const stated = isUnitPrice && !isOffered ? quantities : [...quantities, 1];
  const counts = quantities.length > 0 ? stated : [1, ...numbers, ...(isAlone ? UNSTATED : [])];
  // Extras and a line's own discount are listed with it.
  const parts = sumsOf(amounts.slice(0, MOST.amountsInRow).map((amount) => [0, amount, -amount])) ?? [];
  const costs = parts.filter((part) => part > 0).flatMap((part) => counts.map((count) => part * count));
  return costs.length === 0 || isOffered ? [0, ...costs] : costs;
}

function asItem(row: Row, sheet: Sheet): Costed {
  const near = sheet.lines.slice(Math.max(row.from - NEAR, 0), row.to + 1 + NEAR);
  const numbers = near.flatMap(({ text }) => text.match(/(?<![\d.,])\d{1,2}(?![\d.,])/g) ?? []).map(Number);
  return { name: undefined, text: row.text, quantities: [], numbers, amounts: amountsOf(row, sheet) };
}

const wordsOf = ({ rest }: ListedItem) =>
  rest
    .map((text) =>
      normalize(withoutMoney(text))
        .replace(/\b(\d+|x)\b/g, '')
        .trim(),
    )
    .filter(Boolean);

/** Where the product's card gave no name, a row repeats another by its amounts and by a line of its words. */
function isSameProduct(one: ListedItem, other: ListedItem): boolean {
  if (one.name ?? other.name) return one.name === other.name;
  const hasSameCost = one.amounts.some((amount) => other.amounts.includes(amount));
  return hasSameCost && wordsOf(one).some((words) => !namesQuantity(words) && wordsOf(other).includes(words));
}

/** The goods that are listed above a line. */
export function goodsAbove(end: number, sheet: Sheet): Start | undefined {
  const { lines, rows, products } = sheet;
  const items = itemsIn(lines, products).filter(({ to }) => to < end);
  const priced = items.filter(isPriced);
  const isInItem = (row: Row) => items.some(({ from, to }) => row.to >= from && row.to <= to);
  const strays = rows.filter((row) => row.to < end && !row.kind && isPriced(row) && !isInItem(row)).slice(-MOST.strays);
  const all = [...priced, ...strays];
  if (all.length === 0) return undefined;
  const isAlone = all.length === 1;
  // A product may be shown twice, as a headline and in the summary.
  const isRepeated = (item: ListedItem) => priced.some((other) => other !== item && isSameProduct(item, other));
  const from = Math.min(...all.map((each) => each.from));
  const isCut = lines
    .slice(from, end)
    .some(({ text }) => hasWord(text, 'aside', 'partly') || text.includes(MASK.repeat(3)));
  return {
    terms: [
      ...priced.map((item) => [...(isRepeated(item) ? [0] : []), ...costOf(item, sheet, isAlone)]),
      ...strays.map((row) => [...(isAlone ? [] : [0]), ...costOf(asItem(row, sheet), sheet, isAlone)]),
    ],
    texts: all.map(({ text }) => text),
    from,
    to: Math.max(...all.map((each) => each.to)),
    isSure:
      strays.length === 0 &&
      !isCut &&
      items.every((item) => isPriced(item) && item.quantities.length > 0) &&
      !rows.some((row) => isInItem(row) && isForeign(row, sheet)),
    units: priced.reduce((sum, { quantities: [count = 1] }) => sum + count, 0),
  };
}
