// Looks for goods: in a product's card, on the shelves, and at last behind any link.
import { addsInVain } from '../empty-cart.js';
import { MOST_ALIKE, PRESSES } from '../limits.js';
import { isList, showsEmptyCart } from '../scene/goods.js';
import {
  all,
  either,
  inBody,
  inFooter,
  inHeader,
  isButton,
  isEnabled,
  isFaint,
  isPriced,
  isReady,
  isSelected,
  isTab,
  isUnknown,
  isWordless,
  meaning,
  not,
  statesPrice,
  type Trait,
} from '../scene/traits.js';
import type { Situation } from '../situation.js';
import { pressing } from '../ways.js';

/** "Save me a place", "Order", "Greeting card": beside a price, words that mean something else in a checkout. */
const sellsInOwnWords: Trait = ({ intent }) => /^(submit|method-card|method-other|)$/.test(intent ?? '');
const staysOnSite: Trait = ({ description }) => !/^(\w+:|#$|\/$)/.test(description.href);
const mayLeadToGoods = all(isUnknown, not(isWordless), not(inFooter), not(isSelected), staysOnSite);
/** No caption is as long as a title with its details. */
const SHORTEST_CARD = 30;
const isCard: Trait = ({ wraps, description }) => wraps || description.text.length >= SHORTEST_CARD;
const isChip: Trait = (action) => isTab(action) || (action.row !== undefined && inBody(action));
/** Once something has been added, the cart may be empty after all, so shopping on is the last resort. */
const whileShopping = ({ stage }: Situation) => (stage === 'shop' ? 'likely' : 'guess');

export const openProduct = pressing('open-product', (situation) => [
  ['click', situation.stage === 'shop' ? 'sure' : 'guess', 'It opens a product.', meaning('product'), inBody],
  [
    'click',
    whileShopping(situation),
    'It is a card with a price.',
    isCard,
    statesPrice,
    sellsInOwnWords,
    inBody,
    not(isFaint),
  ],
  [
    'click',
    whileShopping(situation),
    'It stands in a card with a price.',
    isPriced,
    sellsInOwnWords,
    inBody,
    not(isFaint),
    // A card's wordless buttons are hearts and arrows.
    not(all(isWordless, isButton)),
  ],
]);

/** A list's Add is often a mock-up, while that of the product's own page works. */
export const openProductInstead = pressing('open-product', (situation) => {
  const inVain = addsInVain(situation);
  const isLeft = inVain.length >= PRESSES && inVain.every(({ scene }) => isList(scene)) && isList(situation.scene);
  const opens = either(meaning('product'), all(isPriced, sellsInOwnWords, not(isWordless)));
  const reason = 'The list’s Add leaves the cart empty, and the product’s own page may have another.';
  const tries = situation.turns.filter(({ move }) => move.reason === reason).length;
  return isLeft && tries < MOST_ALIKE ? [['click', 'likely', reason, opens, inBody, not(isFaint)]] : [];
});

export const goToShelves = pressing('go-to-shelves', (situation) => [
  ['click', whileShopping(situation), 'It leads to the goods.', meaning('buy-now', 'browse'), not(inFooter)],
  ['click', whileShopping(situation), 'It leads to a page for paying or giving.', meaning('pay'), inHeader, isEnabled],
]);

/** A welcome tour, an age check or a demo's code may stand before the shelves. */
export const passDoor = pressing('look-around', ({ scene }) =>
  scene.lines.some(({ price }) => price)
    ? []
    : [
        [
          'click',
          'guess',
          'It may lead past a welcome screen.',
          meaning('dismiss', 'consent-accept', 'submit'),
          not(isWordless),
          not(inFooter),
          isReady,
        ],
      ],
);

const isBareIcon = all(isUnknown, isWordless, isButton, inBody, isEnabled, not(isChip));

export const lookAround = pressing('look-around', ({ scene }) => [
  ['click', 'guess', 'It stands near a price.', isPriced, isUnknown, isEnabled, not(inFooter)],
  ['click', 'guess', 'It is the card of a film, a place or a cause.', isUnknown, isCard, inBody, staysOnSite],
  ['click', 'guess', 'The cart may hold something already.', meaning('checkout', 'cart'), () => !showsEmptyCart(scene)],
  ['click', 'guess', 'Goods may lie behind it.', mayLeadToGoods, not(isChip)],
  ['click', 'guess', 'Goods may lie behind this tab or filter.', mayLeadToGoods],
  ['click', 'guess', 'Goods may lie behind an icon with no name.', isBareIcon],
]);
