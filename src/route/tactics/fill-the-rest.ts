import type { Field } from '../../model/scene.js';
import { says } from '../../recognize/cues.js';
import { accountFormIn } from '../scene/accounts.js';
import { isOpen, isTheBuyers } from '../scene/asked.js';
import { fieldsMeant } from '../scene/refusals.js';
import { inFront, isBox, isCardField, isRadio, isUndecidedRadio, isUnset } from '../scene/traits.js';
import { onceOnly, type Remedy } from '../situation.js';

/** Fills in what is still empty. Without a refusal to go by, only what may well be required. */
export const fillTheRest: Remedy = (situation, { press, objections }) => {
  const { scene, whole, stage, progress, turns } = situation;
  const account = press.gains ? accountFormIn(whole, press.gains === 'login' ? 'login' : 'sign-up') : undefined;
  const named = objections.flatMap((refusal) => fieldsMeant(refusal, whole));
  const isLikely = (each: Field) => {
    const { field, purpose, ref, description } = each;
    const isSwitch = isBox(each) && (purpose !== undefined || says('preference', ref.name));
    // Before the checkout, the other fields on a page are its filters.
    const isItsOwn = objections.length > 0 && each.region !== undefined && each.region === press.control.region;
    const isNear =
      stage === 'checkout' || account || isItsOwn || (each.layer === press.control.layer && !field && !isBox(each));
    return (
      isNear &&
      !isSwitch &&
      (objections.length > 0 || (!field && !purpose)) &&
      !says('optional', `${ref.name} ${description.attributes.placeholder}`)
    );
  };
  const isEmpty = (field: Field) =>
    isRadio(field) ? isUndecidedRadio(field, whole.fields) : isBox(field) ? !field.checked : isUnset(field);
  const empty = (account?.fields ?? scene.fields).filter(
    (field) =>
      isOpen(situation, field) &&
      inFront(field) &&
      // A shop without accounts may still ask for a user name.
      (isTheBuyers(field) || (field.purpose === 'login' && named.includes(field))) &&
      isEmpty(field) &&
      (progress.wantsCard || !isCardField(field)),
  );
  const asked = empty.filter((field) => named.includes(field) || field.invalid);
  const fields = asked.length > 0 || named.some(isCardField) ? asked : empty.filter(isLikely);
  if (fields.length === 0) return undefined;
  const fill = { act: 'fill', fields, ifClear: true, key: String(turns.length) } as const;
  return asked.length > 0
    ? onceOnly('fill-the-rest')(situation, 'likely', 'The page asks for these too.', fill)
    : onceOnly('fill-the-rest')(situation, 'guess', 'The page will not go on, and these are still empty.', fill);
};
