// What a buyer would try, from the likeliest down, at each stage of a purchase.

import type { Preparation, Remedy, Situation, Tactic } from './situation.js';
import { addByPlus, addFromDialog, addToCart } from './tactics/add-to-cart.js';
import { answerConsent } from './tactics/answer-consent.js';
import { applyCoupon, insistOnCoupon } from './tactics/apply-coupon.js';
import { goToShelves, lookAround, openProduct, openProductInstead, passDoor } from './tactics/browse.js';
import { chooseMethod, insistOnMethod, openMethodsPage } from './tactics/choose-method.js';
import { chooseModel, chooseVariant, insistOnVariant } from './tactics/choose-variant.js';
import { collectInstead } from './tactics/collect-instead.js';
import { copyCode } from './tactics/copy-code.js';
import { correctValue, fitExample, pickSuggestion } from './tactics/correct-value.js';
import { fillForm } from './tactics/fill-form.js';
import { fillTheRest } from './tactics/fill-the-rest.js';
import { findProduct } from './tactics/find-product.js';
import { leaveRefusalToFlow } from './tactics/finish.js';
import { giveAmount } from './tactics/give-amount.js';
import { goOnAsGuest, revealGuestForm, tickGuest } from './tactics/go-as-guest.js';
import {
  confirmDialog,
  goOnFromDrawer,
  goOnFromDropDown,
  goOnFromMargin,
  goOnFromShop,
  goOnInSteps,
  goOnOnceEnabled,
  goOnUnderTotal,
  goToCheckout,
  guessAtGoingOn,
  reachForCheckout,
} from './tactics/go-to-checkout.js';
import { addMissingAddress, openAddressForm, pickSavedAddress, saveAddress } from './tactics/keep-address.js';
import { meetMinimum } from './tactics/meet-minimum.js';
import {
  followCheckoutLink,
  guessAtNextStep,
  nextStep,
  nextStepBehindDialog,
  nextStepOnceEnabled,
  sendPostcode,
  skipOffer,
} from './tactics/next-step.js';
import { guessAtCart, openCart, openRemoteCart, returnToCart, returnToTop } from './tactics/open-cart.js';
import { lookForCard, lookForRefused } from './tactics/open-section.js';
import {
  guessAtPay,
  payByMethod,
  payByOtherWords,
  payBySubmit,
  payForSure,
  payInFront,
  payOutsideCheckout,
  payWithWhatIsGiven,
} from './tactics/pay.js';
import { pickAppointment, pickDay, pickMissingSlot, pickSlot } from './tactics/pick-slot.js';
import { pressAgain, showsDeadButton } from './tactics/press-again.js';
import { scrollOpenedPage } from './tactics/retreat.js';
import { returnToCard } from './tactics/return-to-card.js';
import { openSearch, search } from './tactics/search.js';
import { orderOne, raiseFromNone, setQuantity } from './tactics/set-quantity.js';
import { becomeMember, signUpForCart, signUpOnDemand } from './tactics/sign-up.js';
import { tickInCart } from './tactics/tick-in-cart.js';
import { openPlainList, pickFromRow, saveFirst, tickDrawnBox, tryOtherButton } from './tactics/use-plain-button.js';

/** What the page in view asks for, before any button that leads on. */
const ATTENDING = [
  tickGuest,
  applyCoupon,
  chooseMethod,
  fillForm,
  saveAddress,
  leaveRefusalToFlow,
  pressAgain,
  returnToCard,
];

const SHOPPING = [
  goToCheckout,
  payForSure,
  addByPlus,
  goOnInSteps,
  chooseModel,
  pickDay,
  openProduct,
  payOutsideCheckout,
  goOnOnceEnabled,
  openMethodsPage,
  scrollOpenedPage,
  goToShelves,
  goOnFromShop,
  search,
  pickSlot,
  lookAround,
  passDoor,
  openSearch,
];

const TO_ANY_PRODUCT = [signUpOnDemand, pressAgain, pickAppointment, addToCart, payByMethod, ...SHOPPING, becomeMember];

const TO_NAMED_PRODUCT = [signUpOnDemand, findProduct, search, becomeMember];

const TO_CHECKOUT = [
  ...ATTENDING,
  revealGuestForm,
  goOnAsGuest,
  signUpOnDemand,
  goToCheckout,
  goOnFromShop,
  payForSure,
  payByMethod,
  addFromDialog,
  reachForCheckout,
  goOnFromDropDown,
  openCart,
  goOnFromDrawer,
  payOutsideCheckout,
  goOnFromMargin,
  confirmDialog,
  goOnUnderTotal,
  openRemoteCart,
  pickSlot,
  returnToTop,
  guessAtCart,
  guessAtGoingOn,
  returnToCart,
  // The cart may be empty after all.
  signUpForCart,
  openProductInstead,
  addToCart,
  openProduct,
  goToShelves,
  lookAround,
];

const WITHIN_CHECKOUT = [
  ...ATTENDING,
  revealGuestForm,
  signUpOnDemand,
  payWithWhatIsGiven,
  nextStep,
  payInFront,
  payByMethod,
  goOnAsGuest,
  nextStepOnceEnabled,
  openAddressForm,
  sendPostcode,
  payByOtherWords,
  nextStepBehindDialog,
  payBySubmit,
  followCheckoutLink,
  reachForCheckout,
  guessAtPay,
  skipOffer,
  pickSlot,
  guessAtNextStep,
];

/** Any other button would only hide which one is dead. */
const AROUND_A_DEAD_BUTTON = [...ATTENDING, signUpOnDemand, payWithWhatIsGiven, nextStep, payInFront, goOnAsGuest];

export function tacticsFor(situation: Situation): Tactic[] {
  const { stage, progress } = situation;
  if (stage === 'checkout' && showsDeadButton(situation)) return [answerConsent, ...AROUND_A_DEAD_BUTTON];
  const toProduct = progress.items[0]?.name ? TO_NAMED_PRODUCT : TO_ANY_PRODUCT;
  return [answerConsent, copyCode, ...{ shop: toProduct, cart: TO_CHECKOUT, checkout: WITHIN_CHECKOUT }[stage]];
}

/** For a `pay` that no `checkout` came before. */
export const PAYING = [
  payWithWhatIsGiven,
  payInFront,
  payByOtherWords,
  payBySubmit,
  guessAtPay,
  nextStep,
  nextStepOnceEnabled,
  nextStepBehindDialog,
  followCheckoutLink,
];

export const BEFORE_ADDING: Preparation[] = [chooseVariant, setQuantity, orderOne, giveAmount];
export const BEFORE_PAYING: Preparation[] = [orderOne, giveAmount, lookForCard, insistOnCoupon, insistOnMethod];

/** These answer what the page says against the default customer. */
export const CORRECTIONS: Remedy[] = [meetMinimum, pickSuggestion, correctValue];

/** These give it more, unless it is one of the flow's own values that it refuses. */
export const ADDITIONS: Remedy[] = [
  copyCode,
  insistOnVariant,
  tickInCart,
  tickDrawnBox,
  fillTheRest,
  pickSavedAddress,
  addMissingAddress,
  openPlainList,
  pickMissingSlot,
  raiseFromNone,
  pickFromRow,
  saveFirst,
  lookForRefused,
  fitExample,
  collectInstead,
  tryOtherButton,
];
