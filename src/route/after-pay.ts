// What a scene may put between a press of Pay and its outcome: a challenge, a question, a provider's page, a review.
import type { Action, Control, Controls, Field } from '../model/scene.js';
import { intentsOfText, means } from '../recognize/actions.js';
import { says } from '../recognize/cues.js';
import type { Progress } from './move.js';
import { isCheckoutForm, showsBuyersFields } from './scene/forms.js';
import { showsSomethingToPay } from './scene/goods.js';
import { keyOfScene, offerOfField, offerOfText } from './scene/key.js';
import {
  all,
  either,
  inBody,
  inFront,
  inLayer,
  isAdd,
  isBox,
  isBuyersField,
  isCardField,
  isPriced,
  isReady,
  isSame,
  meaning,
  not,
  saying,
  type Trait,
} from './scene/traits.js';
import type { Situation } from './situation.js';

/** A 3-D Secure test challenge: a button that says how it should end, perhaps with a box for a code. */
export interface Challenge {
  button: Action;
  code?: Field;
}

export function findChallenge(scene: Controls, before: Controls, shouldFail: boolean): Challenge | undefined {
  const isNew = (each: Control, old: Control[]) =>
    !old.some((other) => isSame(each)(other) && other.ref.name === each.ref.name);
  const actions = scene.actions.filter((action) => !action.behind && isNew(action, before.actions));
  const fields = scene.fields.filter((field) => !field.behind && !isBox(field) && isNew(field, before.fields));
  const code = fields.find(
    (asked) =>
      fields.length === 1 &&
      asked.purpose !== 'coupon' &&
      (!asked.field || isCardField(asked)) &&
      says('one-time-code', `${asked.ref.name} ${asked.description.attributes.name}`),
  );
  const complete =
    actions.find(meaning('challenge-complete')) ??
    actions.find(
      (action) =>
        action.frameId === code?.frameId && (means(action, 'submit', 'continue') || action.description.submits),
    );
  const fail =
    actions.find(meaning('challenge-fail')) ??
    actions.find((action) => action.frameId === complete?.frameId && means(action, 'dismiss'));
  if (!complete) return undefined;
  return shouldFail ? fail && { button: fail } : { button: complete, code };
}

/** In a dialog that asks "Are you sure?" or "Add a gift box?", the button that goes on with the order as it is. */
export function findAnswer(scene: Controls, before: Controls): Action | undefined {
  const asks: Trait = (action) => /[?？]/.test(action.layerText) && !before.actions.some(isSame(action));
  const answers = scene.actions.filter(all(inLayer, isReady, asks));
  if (answers.length < 2) return undefined;
  const sellsMore = either(isAdd, saying('add'));
  const goesOn = answers.filter(not(sellsMore)).find(either(meaning('pay', 'submit', 'continue'), saying('yes')));
  return goesOn ?? (answers.some(sellsMore) ? answers.find(meaning('dismiss')) : undefined);
}

/** `progress` is absent where no `checkout` came before. */
export function asksForMore(scene: Controls, before: Controls, progress: Progress | undefined): boolean {
  const known = new Set(before.fields.filter(isReady).map(offerOfField));
  const empty = scene.fields.filter((field) => isReady(field) && !field.value && !field.handled);
  const fresh = empty.filter((field) => !known.has(offerOfField(field)));
  if (progress && fresh.some(({ purpose }) => purpose === 'password')) return true;
  if (!fresh.some(isBuyersField)) return false;
  return empty.some(isCardField) || (progress !== undefined && !progress.hasCard && isCheckoutForm(scene, progress));
}

export function offersAnotherPress(scene: Controls, before: Controls): boolean {
  const known = new Set(before.actions.map(({ ref }) => offerOfText(ref.name)));
  const isNew: Trait = ({ ref }) => !known.has(offerOfText(ref.name));
  // A review may repeat the words of the button that led to it.
  const hasLeftForm = scene.url !== before.url || (showsBuyersFields(before) && !showsBuyersFields(scene));
  const leadsOn = either(
    all(meaning('pay', 'submit', 'continue', 'guest'), isNew),
    all(meaning('pay'), () => hasLeftForm),
  );
  // The next step's Continue may be waiting for a choice.
  const awaitsChoice = all(meaning('continue'), isNew, inFront);
  return scene.actions.some(all(inBody, either(all(isReady, leadsOn), awaitsChoice)));
}

/** A choice of how to pay has come up, with a card among its options. */
export function offersMethods(scene: Controls, before: Controls): boolean {
  const namesIn = ({ fields, actions }: Controls) =>
    [...fields.filter(isBox), ...actions.filter(inBody)].filter(inFront).map(({ ref }) => ref.name);
  const known = new Set(namesIn(before));
  const fresh = namesIn(scene).flatMap((name) => (known.has(name) ? [] : intentsOfText(name).intent));
  return fresh.includes('method-card') && fresh.includes('method-other');
}

/**
 * For a press that sent nothing, and led to no outcome. It was only a step if it did not say that it pays and a way to
 * pay has come up, or if it led to goods before anything was there to pay.
 */
export function wasStepOnly({ turns, whole, progress }: Situation, pressed: Action, after: Controls): boolean {
  if (means(pressed, 'pay')) return false;
  const earlier = [...turns.map(({ scene }) => scene), whole];
  if (earlier.some((scene) => keyOfScene(scene) === keyOfScene(after))) return false;
  const isNew: Trait = ({ ref }) => !whole.actions.some((old) => old.ref.name === ref.name);
  const offers = (trait: Trait) => after.actions.some(all(inBody, inFront, isNew, trait));
  if (progress.added === 0 && !progress.hasCard && !earlier.some(showsSomethingToPay))
    return offers(either(isAdd, isPriced, meaning('product', 'browse')));
  return offers(meaning('pay')) || offersMethods(after, whole);
}
