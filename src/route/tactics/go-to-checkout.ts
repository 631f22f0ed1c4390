import type { Scene } from '../../model/scene.js';
import { accountFormIn } from '../scene/accounts.js';
import { addsIn, showsEmptyCart, showsSomethingToPay } from '../scene/goods.js';
import {
  all,
  either,
  inBody,
  inFooter,
  inFront,
  inHeader,
  inLayer,
  isAdd,
  isButton,
  isEnabled,
  isLink,
  isPriced,
  isReady,
  isSelected,
  isUnknown,
  meaning,
  not,
  offersToPay,
  statesTotalOf,
  type Trait,
} from '../scene/traits.js';
import { onceOnly, type Tactic } from '../situation.js';
import { pressing, type Way } from '../ways.js';

/** A page may come with a basket that is ready, but not if it says that it is empty. */
export const goToCheckout = pressing('go-to-checkout', ({ stage, scene, whole }) => {
  if (stage === 'shop' && showsEmptyCart(scene) && !showsSomethingToPay(scene)) return [];
  // Before any goods, "guest" is the way through a login. Beside a link to the shelves it is the visitor's name.
  const isGate =
    stage === 'shop' && (accountFormIn(whole) || showsSomethingToPay(scene) || !scene.actions.some(meaning('browse')));
  const leadsThere = isGate ? meaning('checkout', 'guest') : meaning('checkout');
  return [['go-on', 'sure', 'It says that it leads to the checkout.', leadsThere, inBody, isEnabled]];
});

/** A carousel's arrow says "Next" to a screen reader alone. */
const hasCaption: Trait = ({ description }) => /\p{L}/u.test(description.text);

/** A catalogue's "Next" follows the numbers of its pages. */
const goesOnIn = (scene: Scene): Trait =>
  all(meaning('continue'), hasCaption, (action) => {
    const before = scene.actions[scene.actions.indexOf(action) - 1];
    const turnsPage =
      /^\d{1,3}$/.test(before?.description.text ?? '') && scene.actions.some(either(isAdd, meaning('product')));
    return !turnsPage || showsSomethingToPay(scene);
  });

/** Under an empty cart, "Continue" leads back to the shelves. */
export const goOnFromShop = pressing('go-on', ({ stage, scene }) => {
  const confidence = stage === 'shop' || showsEmptyCart(scene) ? 'likely' : 'sure';
  return [['go-on', confidence, 'It says that it goes on.', goesOnIn(scene), inBody, isEnabled]];
});

/** Within a run of steps, the cards with prices are its choices, and the one that is set will do. */
export const goOnInSteps: Tactic = (situation) => {
  const last = situation.turns.findLast(({ move }) => move.act !== 'scroll' && !move.mends);
  const isStep = last?.move.act === 'go-on' && last.result.effect === 'done' && meaning('continue')(last.move.control);
  const hasChosen = /^(tick|choose)$/.test(last?.move.act ?? '') && last?.result.effect === 'done';
  return isStep || hasChosen ? goOnFromShop(situation) : undefined;
};

/** Trying it tells what it waits for: a seat, a date, a box. */
export const goOnOnceEnabled = pressing('go-on', ({ scene }) =>
  scene.actions.some(either(meaning('add-to-cart')))
    ? []
    : [
        [
          'go-on',
          'likely',
          'It goes on once a choice enables it.',
          meaning('continue', 'checkout', 'pay'),
          inBody,
          inFront,
          not(isReady),
        ],
      ],
);

/** The cart's icon would only shut it again. */
export const goOnFromDropDown = pressing('go-to-checkout', ({ scene }) =>
  showsSomethingToPay(scene)
    ? [['go-on', 'sure', 'The cart is open in the header.', meaning('checkout'), inHeader, isButton, isReady]]
    : [],
);

export const goOnFromMargin = pressing('go-to-checkout', ({ scene }) => [
  [
    'go-on',
    'sure',
    'It leads on, though it is disabled or in the header.',
    either(meaning('checkout'), goesOnIn(scene)),
    not(inFooter),
  ],
]);

export const confirmDialog = pressing('go-on', [
  ['go-on', 'likely', 'It confirms the dialog in front.', meaning('submit', 'buy-now'), inLayer, inFront],
]);

const mayOrder = all(hasCaption, either(isUnknown, meaning('submit', 'buy-now', 'method-other')));

const mayStandUnderTotal = all(mayOrder, inBody, isReady, not(isSelected), not(isLink));

const inOwnWords = (scene: Scene, among: Trait): Way[] =>
  showsSomethingToPay(scene) && !scene.actions.some(either(offersToPay, all(inFront, meaning('checkout'))))
    ? [
        ['go-on', 'likely', 'It states the cart’s total.', mayStandUnderTotal, among, statesTotalOf(scene)],
        ['go-on', 'guess', 'It stands under the cart’s total.', mayStandUnderTotal, among, isPriced],
      ]
    : [];

/** Comes before any button behind the drawer, which may be a banner's "Order now". Extras are offered above it. */
export const goOnFromDrawer = pressing('go-on', ({ scene }) => {
  const lastAdd = scene.actions.findLastIndex(all(isAdd, inFront));
  return inOwnWords(scene, (action) => inLayer(action) && scene.actions.indexOf(action) > lastAdd);
});

/** A cart's button may lead on in words of its own. */
export const goOnUnderTotal = pressing('go-on', ({ scene }) =>
  addsIn(scene).length > 0 ? [] : inOwnWords(scene, inBody),
);

export const guessAtGoingOn = pressing('go-on', [
  ['click', 'guess', 'It may confirm what was chosen.', meaning('submit', 'buy-now'), inBody],
]);

/** A buyer sees the drawer, and cannot get to its foot. */
export const reachForCheckout: Tactic = (situation) => {
  const { outOfReach, actions } = situation.scene;
  const hasOwnWords = !actions.some(
    all(inLayer, inFront, hasCaption, not(meaning('dismiss', 'avoid', 'browse', 'increase'))),
  );
  const control =
    outOfReach.find(meaning('checkout', 'pay', 'continue')) ??
    (hasOwnWords && situation.progress.added > 0 ? outOfReach.find(all(mayOrder, not(isLink))) : undefined);
  const reason = 'It leads on, but lies beyond the edge of its dialog.';
  return control && onceOnly('go-to-checkout')(situation, 'sure', reason, { act: 'go-on', control });
};
