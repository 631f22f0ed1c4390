// Records the product whose Add is about to be pressed, as its card shows it.
import { hasName, namesOnCard, pricesIn, quantitiesIn } from '../../recognize/order/items.js';
import { namesQuantity } from '../../recognize/order/words.js';
import { isItsOwnPage } from '../../route/scene/goods.js';
import { countInCart, inFront, isAdd, isSame, meaning } from '../../route/scene/traits.js';
import type { Purchase } from '../purchase.js';
import type { Located, Session } from '../session.js';
import { type Action, look } from '../view.js';
import { factsOfStep, optionsTaken } from './options.js';

/** The cards on each side of the product that are read for their names. A slip takes a neighbour, or an end of the list. */
const NEIGHBOURS = 12;

/** A price, and the one that it replaces. A card with more is a list. */
const MOST_CARD_PRICES = 2;

export async function readCard({ observer }: Session, link: Located): Promise<Purchase['opened']> {
  const lines = (await observer.frames.ask(link.frame, 'cardAround', link.id)) ?? [];
  const card = { candidates: namesOnCard(lines), prices: pricesIn(lines) };
  return card.candidates.length > 0 && card.prices.length > 0 && card.prices.length <= MOST_CARD_PRICES
    ? card
    : undefined;
}

export async function noteGoods(session: Session, button: Action): Promise<void> {
  const { observer, recording } = session;
  const { frames } = observer;
  const view = await look(observer);
  const isHere = (control: { frameId: number; behind: boolean }) => control.frameId === button.frameId;
  const alike = view.actions.filter((action) => isHere(action) && inFront(action) && action.intent === button.intent);
  const place = alike.findIndex(isSame(button));
  if (place < 0) return;
  const from = Math.max(place - NEIGHBOURS, 0);
  const buttons = alike.slice(from, place + NEIGHBOURS + 1).map(({ id }) => id);
  const boxes = view.fields.filter((field) => isHere(field) && field.purpose === 'quantity');
  const steppers = view.actions.filter((action) => isHere(action) && meaning('increase')(action));
  const ids = [...boxes, ...steppers].map(({ id }) => id);
  const cards = (await frames.ask(button.frame, 'cardsOf', buttons, ids)) ?? [];
  const [card] = cards.splice(place - from, 1);
  if (!card) return;
  const box = boxes.find(({ id }) => card.holds.includes(id));
  const numbers = box
    ? [box.value]
    : card.lines.flatMap(({ text }) => /^[-−–]?\s*(\d{1,2})\s*\+?$/.exec(text)?.[1] ?? []);
  const shown = numbers.length === 1 ? Number.parseInt(numbers[0] ?? '', 10) || undefined : undefined;
  const own = namesOnCard(card.lines);
  // A product may be on the page twice, and what all cards say is no name.
  const others = cards.map(({ lines }) => namesOnCard(lines)).filter((names) => String(names) !== String(own));
  const candidates = own.filter((name) => !others.flat().includes(name));
  const considered = others.flat().filter((name) => !card.lines.some(({ text }) => hasName(text, name)));
  const isAlone = alike.length === 1 || (isAdd(button) && isItsOwnPage(view, alike[place] ?? button));
  recording.add({
    type: 'goods',
    candidates,
    considered,
    prices: pricesIn(card.lines),
    packs: card.lines.flatMap(({ text }) => (namesQuantity(text) ? [] : quantitiesIn(text))),
    quantity: card.holds.length > 0 ? shown : 1,
    options: optionsTaken(
      factsOfStep(recording.timeline),
      view,
      others.length > 0 ? card.lines.map(({ text }) => text).join(' ') : undefined,
    ),
    reduced: (await frames.ask(button.frame, 'orderLines'))?.reduced || undefined,
    inCart: countInCart(view),
    opened: isAlone ? session.purchase?.opened : undefined,
  });
}
