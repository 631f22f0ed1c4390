// Small questions about the fields and actions of a scene, from which tactics are put together.
import type { Intent } from '../../model/meanings.js';
import type { Action, Control, Controls, Field, InFrame, Scene } from '../../model/scene.js';
import { means } from '../../recognize/actions.js';
import { opensCalendar, says } from '../../recognize/cues.js';
import type { Cue } from '../../recognize/languages/language.js';
import { recognizeMessage } from '../../recognize/messages.js';
import { parseMoney } from '../../recognize/money.js';
import { isPlaceholderOption, type Option } from '../../recognize/options.js';
import { remembering } from '../../recognize/remember.js';

export type Trait = (action: Action) => boolean;

export const meaning =
  (...intents: Intent[]): Trait =>
  (action) =>
    means(action, ...intents);
export const saying =
  (cue: Cue): Trait =>
  ({ description: { text, label } }) =>
    says(cue, text) || says(cue, label);
export const not =
  (trait: Trait): Trait =>
  (action) =>
    !trait(action);
export const all =
  (...traits: Trait[]): Trait =>
  (action) =>
    traits.every((trait) => trait(action));
export const either =
  (...traits: Trait[]): Trait =>
  (action) =>
    traits.some((trait) => trait(action));

export const saysBusy = remembering((text) => recognizeMessage({ text, role: 'control' })?.meaning === 'busy');

type Identified = InFrame & { id: number };
export const isSame = (wanted: Identified | undefined) => (each: Identified) =>
  each.frameId === wanted?.frameId && each.id === wanted.id;
export const inFront = ({ behind }: Control) => !behind;
export const isEnabled = ({ disabled }: Control) => !disabled;
export const isReady = (control: Control) => inFront(control) && isEnabled(control);

export const isCardField = ({ field }: Field) => /^card\.(?!name)/.test(field ?? '');
export const isBox = ({ description }: Field) => /^(checkbox|radio|switch)$/.test(description.type);
export const isRadio = ({ description }: Field) => description.type === 'radio';
export const isDate = ({ description }: Field) => /^(date|datetime-local|month|time)$/.test(description.type);
export const isBuyersField = ({ field, purpose }: Field) => field !== null && purpose !== 'login';
export const groupOf = (radio: Field, fields: Field[]) =>
  fields.filter((other) => isRadio(other) && other.frameId === radio.frameId && other.group === radio.group);
export const isUndecidedRadio = (field: Field, fields: Field[]) =>
  isRadio(field) && !groupOf(field, fields).some(({ checked }) => checked);
export const isSelect = ({ description: { type, tag, attributes }, readOnly }: Field) =>
  type === 'select' || type === 'combobox' || (tag === 'input' && readOnly && attributes.role === 'combobox');

/** In a native list, an option without a value is a prompt, whatever its words. */
export const isUnavailable = ({ value, disabled }: Option, options: Option[]) =>
  disabled === true || (value === '' && options.some((other) => other.value !== ''));

export function isUnset(field: Field): boolean {
  if (!isSelect(field)) return !field.value;
  const { options } = field.description;
  const shown = options.find(({ text }) => text === field.value);
  return (
    (shown !== undefined && isUnavailable(shown, options)) ||
    isPlaceholderOption(shown ?? { value: '', text: field.value })
  );
}

export function isLacking(field: Field): boolean {
  if (!field.required || !isReady(field) || isRadio(field)) return false;
  return isBox(field) ? !field.checked : isUnset(field);
}

export const inBody: Trait = ({ place }) => place === 'body';
export const inHeader: Trait = ({ place }) => place === 'header';
export const inFooter: Trait = ({ place }) => place === 'footer';
export const inLayer: Trait = ({ layerText }) => layerText !== '';
export const isLink: Trait = ({ description }) => description.tag === 'a';
export const isButton: Trait = ({ description }) => description.tag === 'button';
export const isTab: Trait = ({ description }) => description.role === 'tab';
export const submits: Trait = ({ description }) => description.submits;
export const isPriced: Trait = ({ priced }) => priced;
export const statesPrice: Trait = ({ description }) => Boolean(parseMoney(description.text)?.currencies.length);
export const statesTotalOf =
  ({ total }: Scene): Trait =>
  (action) =>
    statesPrice(action) && Number(parseMoney(action.description.text)?.amount) === Number(total?.amount);
export const isFaint: Trait = ({ faint }) => faint;
export const isSelected: Trait = ({ selected }) => selected;
export const isWordless: Trait = ({ description }) => !/\p{L}/u.test(description.text + description.label);
export const isUnknown: Trait = ({ intent }) => intent === undefined;
type Placed = Pick<Action, 'intent' | 'place' | 'priced' | 'layerText' | 'description'>;
/** Among a header's links, a bare "Add" makes a new listing. A product's own header has its price, or names the cart. */
export const addsToSite = ({ intent, place, priced, layerText, description: { text, href } }: Placed) =>
  intent === 'add-to-cart' &&
  place === 'header' &&
  layerText === '' &&
  (/^[^?#]+$/.test(href) || !priced) &&
  /^\P{L}*[\p{Ll}\p{Lu}]+$/u.test(text);
export const isAdd: Trait = (action) => action.intent === 'add-to-cart' && !addsToSite(action);
/** A click on it should move the purchase on. */
export const isForward = either(meaning('pay', 'continue', 'checkout', 'guest', 'submit'), all(submits, isUnknown));
export const offersToPay = all(meaning('pay', 'continue'), inFront);
/** A plain button that shows a prompt, as a list does before anything is chosen. */
export const asksToChoose: Trait = ({ description, row, intent }) =>
  (!intent && opensCalendar(description)) ||
  (description.text !== '' &&
    !row &&
    intent !== 'buy-now' &&
    isPlaceholderOption({ value: 'set', text: description.text }));

/** The number of goods that it shows, if its icon or address is a cart's, whatever its words. */
export const cartCountOf = ({ intents, description }: Action) =>
  intents.cart === undefined ? 0 : Number(/^\D*(\d{1,2})\D*$/.exec(description.text)?.[1] ?? 0);
export const countInCart = ({ actions }: Controls) => Math.max(0, ...actions.filter(not(isAdd)).map(cartCountOf));

/** Only a provider's checkout is worth leaving the shop for. */
export const leadsAway =
  (from: string): Trait =>
  (action) => {
    const { href } = action.description;
    const isElsewhere = URL.canParse(href, from) && new URL(href, from).hostname !== new URL(from).hostname;
    const mayPay = means(action, 'pay', 'checkout', 'buy-now', 'continue') && action.intents.avoid === undefined;
    return isElsewhere && !href.startsWith('javascript:') && !mayPay;
  };
