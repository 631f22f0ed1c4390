// Goes on from one step of a checkout to the next.
import { showsBuyersFields } from '../scene/forms.js';
import { showsSomethingToPay } from '../scene/goods.js';
import {
  all,
  either,
  inBody,
  inFront,
  inHeader,
  inLayer,
  isEnabled,
  isForward,
  isLink,
  isReady,
  isSelected,
  isUnknown,
  isWordless,
  meaning,
  not,
} from '../scene/traits.js';
import { hasGained } from '../situation.js';
import { pressing } from '../ways.js';

const REASON = 'It says that it goes on.';
const isNext = all(meaning('continue'), either(inBody, all(inHeader, not(isLink), isEnabled)));

export const nextStep = pressing('next-step', [['go-on', 'sure', REASON, isNext, isReady]]);
export const nextStepOnceEnabled = pressing('next-step', [['go-on', 'sure', REASON, isNext, inFront]]);
export const nextStepBehindDialog = pressing('next-step', [['go-on', 'sure', REASON, isNext]]);

export const followCheckoutLink = pressing('next-step', [
  ['go-on', 'sure', 'It says that it leads to the checkout.', meaning('checkout'), inBody],
]);

/** A step with nothing to type may go on in words of its own, or once one of its cards is chosen. */
export const guessAtNextStep = pressing('next-step', (situation) => {
  const { scene } = situation;
  const isBare = showsSomethingToPay(scene) && !showsBuyersFields(scene) && !scene.actions.some(all(inBody, isForward));
  const isPlain = all(not(isLink), isUnknown, not(isWordless), not(isSelected));
  return isBare && !hasGained(situation, 'form')
    ? [['click', 'guess', 'Nothing else on this step leads on.', isPlain, inBody, isReady]]
    : [];
});

export const skipOffer = pressing('skip-offer', ({ scene }) => {
  if (showsBuyersFields(scene)) return [];
  const isWholeStep = !scene.actions.some(all(inBody, isForward));
  const declines = either(
    inLayer,
    all(inBody, not(isWordless), () => isWholeStep),
  );
  const reason = 'An offer of extras stands between the cart and the form.';
  return [['click', 'likely', reason, meaning('dismiss'), declines, inFront]];
});
