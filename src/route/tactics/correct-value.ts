// When the shop refuses the default customer for a reason that it shows, does as it asks.
import { digitsOf } from '../../model/cards.js';
import type { Field, Message, Scene } from '../../model/scene.js';
import { says } from '../../recognize/cues.js';
import { filledIn, looksLikeExample } from '../../recognize/hints.js';
import { fieldNamedIn } from '../../recognize/messages.js';
import { FILL_TRIES } from '../limits.js';
import { isGiven } from '../scene/asked.js';
import { fieldsMeant } from '../scene/refusals.js';
import { isBox, isCardField, isSelect } from '../scene/traits.js';
import { firstOf, onceOnly, type Remedy, type Situation, turnsOf } from '../situation.js';

const isOurs = (situation: Situation, field: Field) =>
  !field.setByFlow && !isGiven(situation, field) && !isCardField(field) && !isSelect(field) && !isBox(field);

export const correctValue: Remedy = (situation, { objections }) => {
  const { whole } = situation;
  // A form that comes back from the server is a new document, so fields are known by name.
  const nameOf = ({ ref }: Field) => ref.field ?? ref.name;
  const typed = situation.turns.flatMap(({ result }) => result.filled ?? []).map(nameOf);
  return firstOf(whole.fields, (control) => {
    const refusal = objections.find((each) => fieldsMeant(each, whole).includes(control))?.text;
    if (!(refusal || control.invalid) || !typed.includes(nameOf(control)) || !isOurs(situation, control))
      return undefined;
    const earlier = turnsOf(situation, 'correct-value').filter(
      ({ move }) => move.act === 'retype' && nameOf(move.control) === nameOf(control),
    );
    if (earlier.length >= FILL_TRIES || earlier.some(({ result }) => result.effect === 'skipped')) return undefined;
    const retype = { act: 'retype', control, refusal, key: `${nameOf(control)} ${earlier.length}` } as const;
    return onceOnly('correct-value')(situation, 'sure', 'The page refuses the default value.', retype);
  });
};

/** A form may wait in silence for a phone number or a postcode of the length that its example has. */
export const fitExample: Remedy = (situation, { objections }) =>
  firstOf(objections.length > 0 ? [] : situation.scene.fields, (control) => {
    const { placeholder = '' } = control.description.attributes;
    const isShaped = control.field === 'phone' || control.field === 'address.postalCode';
    if (!isShaped || !control.handled || !isOurs(situation, control) || !looksLikeExample(placeholder))
      return undefined;
    if (digitsOf(filledIn(placeholder)).length === digitsOf(control.value).length) return undefined;
    const refusal = `The field shows another length, as in “${placeholder}”.`;
    const retype = { act: 'retype', control, refusal, key: control.uid } as const;
    return onceOnly('fit-example')(situation, 'likely', 'The default value is unlike the field’s example.', retype);
  });

/** "Shipping address is required" names no single field. */
const refusesWholeAddress = (objections: Message[], scene: Scene) =>
  objections.every((each) => fieldsMeant(each, scene).length === 0) &&
  objections.some(({ text }) => text.split(/\s+/).some((word) => fieldNamedIn(word) === 'address.line1'));

/** Some forms take only an address that was picked from their suggestions. */
export const pickSuggestion: Remedy = (situation, { objections }) => {
  const { scene } = situation;
  return firstOf(scene.fields, (control) => {
    if (!control.field?.startsWith('address.') || !control.handled || isSelect(control) || control.setByFlow)
      return undefined;
    const { role, 'aria-autocomplete': completes } = control.description.attributes;
    const about = objections.filter((each) => fieldsMeant(each, scene).includes(control));
    const isStreet = control.field === 'address.line1';
    const isAsked = (isStreet ? objections : about).some(({ text }) => says('suggestion', text));
    const suggests = role === 'combobox' || completes !== undefined;
    const mayBeWanted = about.length > 0 ? suggests || isStreet : suggests && objections.length === 0;
    const isUnkept = isStreet && refusesWholeAddress(objections, scene);
    if (!isAsked && !mayBeWanted && !isUnkept) return undefined;
    const suggest = { act: 'suggest', control, adapts: about[0]?.text, key: control.uid } as const;
    return onceOnly('pick-suggestion')(
      situation,
      'likely',
      'The form may take only an address that it suggests.',
      suggest,
    );
  });
};
