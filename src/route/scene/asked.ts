// What a form asks of the buyer.

import type { FieldName } from '../../model/fields.js';
import type { Action, Field, Scene } from '../../model/scene.js';
import { isPlaceholderOption } from '../../recognize/options.js';
import { normalize } from '../../recognize/phrases.js';
import type { Situation } from '../situation.js';
import { addsIn, showsEmptyCart } from './goods.js';
import {
  all,
  asksToChoose,
  inBody,
  inFront,
  inLayer,
  isAdd,
  isBox,
  isCardField,
  isLacking,
  isLink,
  isRadio,
  isReady,
  isSelect,
  isUndecidedRadio,
  isUnset,
  isWordless,
  meaning,
  not,
} from './traits.js';

const NOT_THE_BUYERS = /^(search|newsletter|coupon|honeypot|decoy|marketing|quantity|dialing-code|login)$/;
/** Filled only when the page or the flow asks for them. */
const EXTRAS = new Set<FieldName | null>(['company', 'address.line2', null]);

export const isTheBuyers = ({ purpose }: Field) => !NOT_THE_BUYERS.test(purpose ?? '');
export const hasLabel = ({ ref }: Field, label: string) => normalize(ref.name).startsWith(normalize(label));

/** The flow named its value, so it is neither adapted nor skipped. */
export const isGiven = ({ goal }: Situation, field: Field) =>
  goal.labels.some((label) => hasLabel(field, label)) || (field.field !== null && goal.given.includes(field.field));

function isNeeded(situation: Situation, field: Field, fields: Field[]): boolean {
  if (isGiven(situation, field)) return true;
  if (!isTheBuyers(field)) return false;
  if (isRadio(field)) return isUndecidedRadio(field, fields);
  if (isBox(field)) return !field.checked && (field.purpose === 'terms' || field.required);
  if (isCardField(field) || field.field === 'card.name') return situation.progress.wantsCard;
  if (!EXTRAS.has(field.field)) return true;
  // A list above the buyer's first field belongs to the page's header: a language, a currency.
  const isInForm = fields.slice(0, fields.indexOf(field)).some((other) => other.field);
  return isUnset(field) && (field.required || (isSelect(field) && !field.field && isInForm));
}

export const isOpen = (situation: Situation, field: Field) =>
  !field.handled &&
  !field.disabled &&
  !(field.readOnly && !isSelect(field)) &&
  !(field.setByFlow && !(field.field && situation.goal.given.includes(field.field)));

/** The country comes first: choosing it resets what depends on it. An account's form gets all its entries. */
export function fieldsToFill(situation: Situation, fields: Field[], isAccount = false): Field[] {
  const known = fields.filter((field) => field.field && inFront(field)).length;
  const hasOwnButton = situation.scene.actions.some(all(inLayer, inFront, meaning('pay', 'continue')));
  const isFormInFront = known > (hasOwnButton ? 0 : 1);
  const isWanted = (field: Field) =>
    isNeeded(situation, field, fields) || (isAccount && /^(login|password)$/.test(field.purpose ?? ''));
  // Behind a checkout's dialog lie the filters of the shelves, and getting at them would close it.
  const isLeftBehind = ({ behind, field }: Field) => behind && (isFormInFront || (hasOwnButton && !field));
  const wanted = fields.filter((field) => isOpen(situation, field) && !isLeftBehind(field) && isWanted(field));
  const isCountry = ({ field }: Field) => field === 'address.country';
  return [...wanted.filter(isCountry), ...wanted.filter((field) => !isCountry(field))];
}

/** "Please select a delivery first", on the line above or below a button. */
function hintsBeside({ lines }: Scene, { ref }: Action | Field): string[] {
  const at = lines.findLastIndex(({ role, text }) => role === 'control' && text === ref.name);
  const beside = at < 0 ? [] : [lines[at - 1], lines[at + 1]];
  // "Please fill in every field" may stand there whatever is wrong.
  const asksForChoice = (text: string) => isPlaceholderOption({ value: 'set', text: text.replace(/please/i, '') });
  return beside.flatMap((line) =>
    line && /text|alert|field/.test(line.role) && asksForChoice(line.text) ? line.text : [],
  );
}

/** What the page still asks for, and so may be right to wait for, when this button comes to nothing. */
export function stillAsked({ scene, progress, stage, turns }: Situation, button: Action | Field): string[] {
  const asksInFront = scene.actions.some(
    all(inLayer, isReady, not(isWordless), not(meaning('dismiss', 'consent-accept', 'consent-reject'))),
  );
  if (button.behind) return asksInFront ? ['an answer to the dialog in front'] : [];
  // An empty cart is right to lead nowhere.
  const hasAdded = turns.some(({ move }) => move.act === 'add' && isAdd(move.control));
  const isUnchosen = button.disabled && stage === 'cart' && !scene.total && !hasAdded;
  const isEmpty = Number(scene.total?.amount) === 0 || showsEmptyCart(scene) || isUnchosen;
  // A booking's total stays at nothing until its days or seats are chosen, whatever else has been filled in.
  const isEarly = !progress.gained.includes('form') || (button.disabled && Number(scene.total?.amount) === 0);
  if (isEmpty && stage !== 'shop' && isEarly && !('intent' in button && isAdd(button))) return ['something to buy'];
  // Beside an Add that was never pressed, "Purchase" may be a tab of the product's page.
  const isBesideAdd =
    addsIn(scene).some(({ id }) => id !== button.id) &&
    !scene.fields.some(({ field }) => field?.startsWith('address.'));
  if (progress.added === 0 && !progress.hasCard && stage === 'checkout' && isBesideAdd) return ['something to buy'];
  const saving = turns.findLast(({ move }) => move.tactic === 'save-first')?.result;
  if (saving?.objections?.length) return saving.objections.map(({ text }) => text);
  const isBeside = ({ layer }: Action | Field) => layer === button.layer;
  const fields = scene.fields.filter(
    (field) =>
      isLacking(field) &&
      isTheBuyers(field) &&
      (stage === 'checkout' || isBeside(field)) &&
      (!field.handled || isSelect(field)) &&
      (progress.wantsCard || !field.field?.startsWith('card.')),
  );
  const prompts = scene.actions.filter(
    all(asksToChoose, inBody, isReady, isBeside, not(isLink), ({ intent }) => !intent),
  );
  const names = [...fields, ...prompts].filter((each) => each !== button).map(({ ref }) => ref.name);
  return button.disabled ? [...names, ...hintsBeside(scene, button)] : names;
}
