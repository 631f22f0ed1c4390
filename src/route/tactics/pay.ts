// Finds the press that pays, outside a checkout and within one.
import { asksForAmount } from '../../recognize/choices.js';
import { names } from '../../recognize/cues.js';
import { showsBuyersFields } from '../scene/forms.js';
import { addsIn, showsSomethingToPay } from '../scene/goods.js';
import { keyOfScene } from '../scene/key.js';
import {
  all,
  either,
  inBody,
  inFront,
  inHeader,
  inLayer,
  isButton,
  isEnabled,
  isLink,
  isReady,
  isSelected,
  isUnknown,
  isWordless,
  meaning,
  not,
  statesPrice,
  submits,
  type Trait,
} from '../scene/traits.js';
import { hasGained, type Situation } from '../situation.js';
import { pressing } from '../ways.js';

const SAYS_SO = 'It says that it pays.';
const isMain = either(inBody, all(inHeader, not(isLink), isEnabled));
const isPay = all(meaning('pay'), isMain);
const isPaymentGiven = (situation: Situation) => situation.progress.hasCard || hasGained(situation, 'method');
const isAtShelves = ({ scene }: Situation) => addsIn(scene).length > 0 && !showsSomethingToPay(scene);
const unlessShopping = ({ stage }: Situation) => (stage === 'shop' ? isEnabled : () => true);

/** Outside a checkout, "Start free trial" may be a banner. */
export const payForSure = pressing('pay', (situation) => [
  ['pay', 'sure', SAYS_SO, meaning('pay'), inBody, either(inLayer, submits, statesPrice), unlessShopping(situation)],
]);

const sendsOnlyAmount =
  ({ scene }: Situation): Trait =>
  ({ form }) => {
    const fields = scene.fields.filter((field) => field.form === form);
    return fields.length > 0 && fields.every(asksForAmount);
  };

export const payOutsideCheckout = pressing('pay', (situation) => [
  ['pay', 'sure', SAYS_SO, meaning('pay'), inBody, unlessShopping(situation)],
  ['pay', 'likely', 'Its form asks only for a sum.', meaning('submit'), submits, isReady, sendsOnlyAmount(situation)],
]);

/** "Pay with Alipay" may be all that a page with a ready basket offers. */
export const payByMethod = pressing('pay', ({ goal: { method } }) =>
  method === undefined
    ? []
    : [['pay', 'likely', `It names ${method}.`, ({ ref }) => names(ref.name, method), inBody, isReady, not(isLink)]],
);

export const payWithWhatIsGiven = pressing('pay', (situation) =>
  isPaymentGiven(situation) ? [['pay', 'sure', SAYS_SO, isPay, isReady]] : [],
);

export const payInFront = pressing('pay', [['pay', 'sure', SAYS_SO, isPay, inFront]]);

export const payByOtherWords = pressing('pay', (situation) => [
  [
    isPaymentGiven(situation) ? 'pay' : 'go-on',
    'sure',
    'It says that it checks out.',
    meaning('checkout'),
    inBody,
    inFront,
    not(isLink),
  ],
  // Among goods, and with no total, it may as well be a product's own button.
  [
    'pay',
    isAtShelves(situation) ? 'likely' : 'sure',
    'It confirms the order.',
    meaning('submit', 'buy-now'),
    inBody,
    inFront,
  ],
  ['pay', 'likely', 'It approves a sum.', meaning('challenge-complete'), statesPrice, inBody, isReady],
  ['pay', 'likely', 'The dialog offers nothing but wallets.', meaning('method-other'), inLayer, isReady],
  ['pay', 'sure', SAYS_SO, isPay],
]);

/** A button may pay in words of its own: "Get my tickets". */
export const payBySubmit = pressing('pay', [
  [
    'pay',
    'sure',
    'It sends the checkout’s form.',
    submits,
    inBody,
    either(isUnknown, meaning('method-card', 'method-other'), not(isEnabled)),
  ],
]);

export const guessAtPay = pressing('pay', (situation) => {
  const { scene, turns } = situation;
  const plain = scene.actions.filter(all(inBody, inFront, isButton, isUnknown, not(isWordless), not(isSelected)));
  if (showsBuyersFields(scene))
    return [['pay', 'guess', 'It is the last button after the form.', (action) => action === plain.at(-1)]];
  // The site's own buttons were there on the steps before.
  const isNew: Trait = ({ ref }) =>
    turns.every(
      (turn) =>
        keyOfScene(turn.scene) === keyOfScene(situation.whole) ||
        !turn.scene.actions.some((old) => old.ref.name === ref.name),
    );
  const isReview = hasGained(situation, 'form') && showsSomethingToPay(scene);
  const last = isReview ? plain.findLast(isNew) : undefined;
  return [['pay', 'guess', 'It is the last button of the order’s review.', (action) => action === last]];
});
