// Gives fields the buyer's values, in whatever way each takes one.

import type { FieldName } from '../../model/fields.js';
import { intentsOfText, means } from '../../recognize/actions.js';
import { meansUnticked } from '../../recognize/cues.js';
import { countryOfOption, isPlaceholderOption, matchOption, type Option } from '../../recognize/options.js';
import { countryNamed } from '../../recognize/places.js';
import type { Result } from '../../route/move.js';
import { hasLabel } from '../../route/scene/asked.js';
import { isBox, isCardField, isSelect } from '../../route/scene/traits.js';
import { attachPicture, optionOf, optionsIn, select, setChecked } from '../act/choose.js';
import { tap } from '../act/click.js';
import { aimAt } from '../act/pointer.js';
import type { Purchase } from '../purchase.js';
import type { Session } from '../session.js';
import { type Field, look, type View } from '../view.js';
import { haltAsMissing } from '../wait.js';
import { KNOWN_COUNTRIES } from './buyer.js';
import { candidatesFor } from './candidates.js';
import type { Entry } from './enter.js';
import { enter } from './enter.js';
import { holdsSame, overlay, spell, type Values } from './values.js';

const ADDRESS: FieldName[] = ['address.line1', 'address.city', 'address.region', 'address.postalCode'];

export const firstReal = (options: Option[]) => options.findIndex((option) => !isPlaceholderOption(option));

/** A card number may be spread over several boxes. */
export function entryFor(field: Field, value: string, { fields }: View): Entry {
  const room = (each: Field) => Number(each.description.attributes.maxlength) || Infinity;
  const boxes = fields.filter((each) => each.field === field.field && room(each) <= '999999'.length);
  const spelled = spell(field.field, value, field.description);
  if (!/^(card\.number|phone)$/.test(field.field ?? '') || boxes.length < 3) return { value: spelled };
  const start = boxes.slice(0, boxes.indexOf(field)).reduce((sum, each) => sum + room(each), 0);
  return { value: spelled.slice(start, start + room(field)), whole: spelled };
}

/** Types, and takes the matching suggestion where the field is a list to search. */
export async function typeOrSearch(session: Session, field: Field, entry: Entry, view: View): Promise<void> {
  const isSearched = field.description.attributes.role === 'combobox' && field.field !== 'address.line1';
  if (!(await enter(session, field, entry)) || !isSearched) return;
  const offered = optionsIn(await look(session.observer), view);
  const option = offered[matchOption(field.field, entry.value, offered.map(optionOf))];
  if (!option) return;
  session.entries.typed.delete(field.uid);
  session.recording.add({ type: 'choose', control: field.ref, value: option.ref.name });
  await tap(session, option);
}

function fallbackOption({ field }: Field, options: Option[], current: string): number {
  if (field === 'card.expiryYear') return options.findLastIndex((option) => !isPlaceholderOption(option));
  const kept = options.findIndex((option) => option.text === current && !isPlaceholderOption(option));
  const known =
    field === 'address.country'
      ? options.findIndex((option) => KNOWN_COUNTRIES.includes(countryOfOption(option) ?? ''))
      : -1;
  const card = field ? -1 : options.findIndex(({ text }) => means(intentsOfText(text), 'method-card'));
  return [card, kept, known].find((index) => index >= 0) ?? firstReal(options);
}

export async function chooseValue(
  session: Session,
  field: Field,
  wanted: string | undefined,
  isDefault: boolean,
): Promise<void> {
  const { buyer, recording } = session;
  const match = (options: Option[]) => (wanted === undefined ? -1 : matchOption(field.field, wanted, options));
  const isSet = field.description.tag !== 'select' && match([{ value: '', text: field.value }]) === 0;
  const { chosen, options } = isSet
    ? { chosen: field.value, options: [{ value: '', text: field.value }] }
    : await select(session, field, (offered) =>
        match(offered) < 0 && isDefault ? fallbackOption(field, offered, field.value) : match(offered),
      );
  if (chosen === undefined && !isDefault)
    await haltAsMissing(
      session,
      `the option “${wanted}” of ${field.ref.name}`,
      options.map(({ text }) => text),
    );
  if (chosen === undefined || wanted === undefined) return;
  if (match(options) < 0)
    recording.add({
      type: 'adapted',
      control: field.ref,
      reason: `It does not offer ${wanted}, so ${chosen} was chosen.`,
    });
  if (field.field === 'address.country') buyer.moveTo(countryNamed(chosen));
  if (field.field?.startsWith('card.')) buyer.card = overlay(buyer.card, { [field.field]: wanted });
}

interface Wish {
  value: string | undefined;
  /** The flow named it, so it is neither adapted nor skipped. */
  given: boolean;
}

export function wishFor({ buyer }: Session, purchase: Purchase, field: Field, view: View): Wish {
  const labelled = Object.entries(purchase.labelled).find(([label]) => hasLabel(field, label));
  if (labelled) return { value: labelled[1], given: true };
  const values: Values = {
    ...overlay(buyer.defaults, purchase.customer),
    ...overlay(purchase.card, purchase.cardOverrides),
  };
  if (field.purpose === 'password') return { value: buyer.password, given: false };
  if (field.purpose === 'login' && !field.field) return { value: buyer.username, given: false };
  if (!field.field) return { value: undefined, given: false };
  const present = new Set(view.fields.map((each) => each.field));
  const isWhole =
    field.purpose === 'full-address' ||
    (field.field === 'address.line1' && field.description.tag === 'textarea' && !present.has('address.city'));
  const given = purchase.given.has(field.field);
  if (isWhole)
    return {
      value: ADDRESS.filter((name) => name === field.field || !present.has(name))
        .map((name) => values[name])
        .join(', '),
      given,
    };
  if (field.field === 'address.street' && !present.has('address.houseNumber'))
    return { value: values['address.line1'], given };
  if (field.field === 'card.name') return { value: values['card.name'] ?? values.name, given };
  return { value: values[field.field], given };
}

export async function typeDefault(
  session: Session,
  purchase: Purchase,
  field: Field,
  value: string,
  view: View,
): Promise<void> {
  purchase.noteValue(field, value);
  await typeOrSearch(session, field, { value, isDefault: true }, view);
}

async function fillOne(
  session: Session,
  purchase: Purchase,
  field: Field,
  { value, given }: Wish,
  view: View,
): Promise<void> {
  if (isBox(field)) return setChecked(session, field, value === undefined || !meansUnticked(value));
  if (field.description.type === 'file') return attachPicture(session, field);
  if (isSelect(field)) return value === '' ? undefined : chooseValue(session, field, value, !given);
  if (given || isCardField(field)) {
    const entry = entryFor(field, value ?? '', view);
    const isThere =
      field.value !== '' &&
      session.entries.typed.get(field.uid)?.value === entry.value &&
      holdsSame(field.field, entry.value, field.value);
    return isThere ? undefined : typeOrSearch(session, field, entry, view);
  }
  if (value && entryFor(field, value, view).whole)
    return typeOrSearch(session, field, entryFor(field, value, view), view);
  const [fitting = ''] = candidatesFor(field, value);
  if (session.entries.typed.has(field.uid) || (field.value && holdsSame(field.field, fitting, field.value))) return;
  if (field.field && fitting !== value)
    session.recording.add({
      type: 'adapted',
      control: field.ref,
      reason: 'The field states a format that the default does not fit.',
    });
  await typeDefault(session, purchase, field, fitting, view);
}

/** Fills fields until one may have changed the form. With `ifClear`, those that are covered are passed over. */
export async function fillFields(
  session: Session,
  purchase: Purchase,
  fields: Field[],
  view: View,
  ifClear = false,
): Promise<Result> {
  const filled: Field[] = [];
  let hasActed = false;
  for (const field of fields) {
    purchase.handled.add(field.uid);
    if (ifClear && !('point' in (await aimAt(session, field)))) continue;
    filled.push(field);
    const facts = session.recording.timeline.length;
    await fillOne(session, purchase, field, wishFor(session, purchase, field, view), view);
    if (session.recording.timeline.length === facts) continue;
    hasActed = true;
    if (isBox(field) || isSelect(field)) break;
  }
  return { effect: hasActed ? 'done' : 'skipped', filled };
}
