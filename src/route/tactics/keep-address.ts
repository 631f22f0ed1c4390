// A checkout that delivers to an address from the buyer's book, which starts empty.
import type { Action } from '../../model/scene.js';
import { all, inBody, isCardField, isReady, isSelected, not, saying, type Trait } from '../scene/traits.js';
import { firstOf, onceOnly, type Remedy, type Situation, type Tactic } from '../situation.js';

const move = onceOnly('keep-address');
const addressIn = ({ scene }: Situation) =>
  scene.fields.filter((each) => isReady(each) && each.field?.startsWith('address.'));

export const openAddressForm: Tactic = (situation) => {
  if (situation.stage !== 'checkout' || addressIn(situation).length > 0) return undefined;
  return firstOf(situation.scene.actions.filter(all(saying('new-address'), inBody, isReady)), (control) =>
    move(situation, 'likely', 'The order needs an address.', { act: 'click', control, key: 'open' }),
  );
};

/** The address that has just been saved may be listed, and not chosen. */
export const pickSavedAddress: Remedy = (situation) => {
  const typed = situation.turns
    .flatMap(({ scene }) => scene.fields)
    .filter(({ field, handled, value }) => handled && value && /^address\.(line1|street)$/.test(field ?? ''));
  const showsIt: Trait = ({ description }) => typed.some(({ value }) => description.text.includes(value));
  return firstOf(situation.scene.actions.filter(all(showsIt, inBody, isReady, not(isSelected))), (control) =>
    move(situation, 'likely', 'It is the address that was saved.', { act: 'click', control, key: 'pick' }),
  );
};

export const addMissingAddress: Remedy = (situation) => openAddressForm(situation);

export const saveAddress: Tactic = (situation) => {
  const { scene, turns } = situation;
  const [field] = addressIn(situation).filter(({ handled }) => handled);
  if (!field || scene.fields.some((each) => isCardField(each) && each.region === field.region)) return undefined;
  const wasOpened = turns.some((turn) => turn.move.tactic === 'keep-address');
  const saves = (action: Action) =>
    action.region === field.region &&
    (saying('save-address')(action) || (wasOpened && (action.intent === 'submit' || saying('new-address')(action))));
  const control = scene.actions.findLast(all(saves, isReady));
  const entries = turns.filter((turn) => /^(fill|retype)$/.test(turn.move.act) && turn.result.effect === 'done').length;
  return (
    control &&
    move(situation, 'likely', 'The address has to be saved first.', { act: 'go-on', control, key: `save ${entries}` })
  );
};
