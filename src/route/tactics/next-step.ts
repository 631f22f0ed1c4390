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
  isButton,
  isEnabled,
  isForward,
  isLink,
  isReady,
  isSelected,
  isUnknown,
  isWordless,
  meaning,
  not,
  offersToPay,
  saying,
  type Trait,
} from '../scene/traits.js';
import { hasGained, onceOnly, type Tactic } from '../situation.js';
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

/** A step may ask for a postcode alone, and show the rest once its button has looked that up. */
export const sendPostcode: Tactic = (situation) => {
  const { fields, actions } = situation.scene;
  const [postcode, ...others] = fields.filter(inFront);
  if (postcode?.field !== 'address.postalCode' || others.length > 0 || actions.some(offersToPay)) return undefined;
  const isBeside: Trait = ({ region, frameId }) => region === postcode.region && frameId === postcode.frameId;
  const control = actions.find(
    all(isBeside, inFront, isButton, either(isUnknown, saying('search'), meaning('submit'))),
  );
  const reason = 'It may look up the postcode, which is all that this step asks for.';
  return control && onceOnly('next-step')(situation, 'likely', reason, { act: 'go-on', control });
};
