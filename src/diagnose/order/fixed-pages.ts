// Signs of a page that is a picture of a shop: one product behind every card, or a form with nothing to type into.
import { factsOf } from '../../model/timeline.js';
import { hasName, pricesIn } from '../../recognize/order/items.js';
import { quote } from '../wording.js';
import type { Judgement, PlacedOrder } from './placed.js';

/** A card may stand for a range or a place, and lead to something else that it sells, so a reviewer should look. */
export function otherProductOpened({ facts }: PlacedOrder): Judgement {
  const { opened, candidates = [], prices = [] } = factsOf(facts, 'goods').at(-1) ?? {};
  const [[card], [page]] = [opened?.candidates ?? [], candidates];
  if (!opened || !card || !page || prices.length === 0) return undefined;
  const billed = factsOf(facts, 'bill').flatMap(({ lines }) => lines);
  const texts = [...candidates, ...billed.map(({ text }) => text)];
  const hasItsName = opened.candidates.some((name) => texts.some((text) => hasName(text, name)) || hasName(name, page));
  const hasItsPrice = [...prices, ...pricesIn(billed)].some((price) => opened.prices.includes(price));
  if (hasItsName || hasItsPrice || billed.length === 0) return undefined;
  const message = `The buyer opened ${quote(card)}, but its page sold ${quote(page)} at another price. Check that the page reads the product's id.`;
  return { kind: 'wrong-order/goods', needsReview: true, message };
}

const REQUIRED_LABEL = /^[^\d*]{2,40}\*$/;
/** One or two starred lines may point to a footnote. */
const FEWEST_LABELS = 3;

/** The checkout marks its labels as required, and has no field under any of them. */
export function drawnForm({ facts, attempt }: PlacedOrder): Judgement {
  const regions = factsOf(facts, 'scene').findLast(({ t }) => t <= attempt.pay.t)?.regions ?? [];
  const labels = regions.flatMap(({ lines }) => lines.filter(({ text }) => REQUIRED_LABEL.test(text)));
  const hasFields = regions.some(({ controls }) =>
    controls.some(({ means }) => /^field(?! search| newsletter)/.test(means ?? '')),
  );
  if (labels.length < FEWEST_LABELS || hasFields || factsOf(facts, 'typing').length > 0) return undefined;
  const asked = labels.slice(0, FEWEST_LABELS).map(({ text }) => quote(text));
  const message = `The checkout asks for ${asked.join(', ')} but has no field to type into, so the order cannot be in the buyer's name.`;
  return { kind: 'wrong-order/recipient', needsReview: true, message };
}
