import { accountFormIn } from '../scene/accounts.js';
import { fieldsToFill } from '../scene/asked.js';
import { isCheckoutForm } from '../scene/forms.js';
import { inFront, isCardField, isReady } from '../scene/traits.js';
import { firstOf, onceOnly, type Tactic } from '../situation.js';

const move = onceOnly('fill-form');

export const fillForm: Tactic = (situation) => {
  const { scene, whole, progress, turns } = situation;
  // Getting at what lies behind a login's dialog would close it.
  const isBehindLogin = accountFormIn(whole) !== undefined && !scene.fields.some(inFront);
  if (isBehindLogin || !isCheckoutForm(scene, progress)) return undefined;
  const locked = scene.fields.filter((field) => isCardField(field) && isReady(field) && field.readOnly && !field.value);
  const unlock = firstOf(locked, (control) =>
    move(situation, 'likely', 'Against autofill, a field may be read-only until it is clicked.', {
      act: 'click',
      control,
    }),
  );
  const fields = fieldsToFill(situation, scene.fields);
  if (unlock || fields.length === 0) return unlock;
  const fill = { act: 'fill', fields, gains: 'form', key: String(turns.length) } as const;
  return move(situation, 'sure', 'The checkout asks for these.', fill);
};
