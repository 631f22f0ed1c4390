// A page has one cart. The same icon on each product's card puts that product in it.
import type { Action } from '../../model/scene.js';
import { all, isButton, isPriced, isWordless, type Trait } from './traits.js';

/** A header may have one for wide windows and one for narrow ones. */
const FEWEST_CARDS = 3;

const isCartIcon: Trait = ({ intent, description }) => intent === 'cart' && !/\d/.test(description.text);

export function withCardIconsAsAdds<Each extends Action>(actions: Each[]): Each[] {
  const icons = actions.filter(all(isCartIcon, isWordless, isButton, isPriced, ({ isMarginal }) => !isMarginal));
  const asAdd = (action: Each): Each => ({
    ...action,
    intent: 'add-to-cart',
    intents: { 'add-to-cart': action.intents.cart },
  });
  const isOnCard = (icon: Each) =>
    icons.filter(({ description }) => description.hints === icon.description.hints).length >= FEWEST_CARDS;
  return actions.map((action) => (icons.includes(action) && isOnCard(action) ? asAdd(action) : action));
}
