// Choices that are plain buttons, with no role to say what they are. They are tried only when the form will not go on.
import { asksToAgree } from '../../recognize/fields/purposes.js';
import { MOST_ALIKE } from '../limits.js';
import { answerPrompts } from '../prompts.js';
import { showsBuyersFields } from '../scene/forms.js';
import { fieldsMeant } from '../scene/refusals.js';
import {
  all,
  either,
  inBody,
  isLink,
  isReady,
  isSame,
  isSelected,
  isUnknown,
  isWordless,
  meaning,
  not,
  saying,
  statesPrice,
  submits,
  type Trait,
} from '../scene/traits.js';
import { firstOf, hasGained, onceOnly, type Remedy, type Situation, turnsOf } from '../situation.js';

const buttonsIn = ({ scene }: Situation) => scene.actions.filter(all(inBody, isReady, not(isLink)));

export const openPlainList: Remedy = (situation, { press }) => answerPrompts(situation, not(isSame(press.control)));

/** A button with no name before "I agree to the terms" is drawn as a box. */
export const tickDrawnBox: Remedy = (situation, { press }) => {
  const isBox: Trait = ({ caption = '', layer }) => layer === press.control.layer && asksToAgree(caption);
  return firstOf(buttonsIn(situation).filter(all(isWordless, not(isSelected), isBox)), (control) =>
    onceOnly('tick-drawn-box')(situation, 'likely', 'It stands where the box for the terms would.', {
      act: 'click',
      control,
    }),
  );
};

/** The first of a row of delivery options, services or payment methods of which none is chosen. */
export const pickFromRow: Remedy = (situation, { press, effect, objections }) => {
  const { goal, progress, stage } = situation;
  const buttons = buttonsIn(situation);
  const decided = new Set(
    buttons.filter(either(isSelected, meaning('continue', 'pay', 'back'))).map(({ row }) => row?.id),
  );
  const lacksMethod = !progress.hasCard && !goal.method && stage === 'checkout';
  const isForm = hasGained(situation, 'form') && showsBuyersFields(situation.scene);
  const namesField = objections.some((each) => fieldsMeant(each, situation.scene).length > 0);
  // Beside a form, a row outside it is the site's own: tabs, languages.
  const isAwaited: Trait = ({ region }) =>
    effect !== 'ignored' && press.act !== 'add' && (!isForm || (!namesField && region === press.control.region));
  const isOption = either(
    all(isUnknown, statesPrice),
    all(meaning('method-other'), () => lacksMethod),
    all(isUnknown, not(isWordless), not(saying('carousel')), isAwaited),
  );
  const options = buttons.filter(all(isOption, ({ row }) => row !== undefined && !decided.has(row.id)));
  return firstOf(options, (control) =>
    onceOnly('pick-from-row')(situation, 'guess', 'Nothing in its row is chosen.', {
      act: 'click',
      control,
      key: `${control.row?.id} ${control.row?.label}`,
    }),
  );
};

/** "Save address" has to come before "Continue", and again after a correction. */
export const saveFirst: Remedy = (situation, { press }) => {
  const { scene, turns, stage } = situation;
  if (stage !== 'checkout' || !scene.actions.some(meaning('continue', 'pay'))) return undefined;
  const entries = turns.filter(
    ({ move, result }) => /^(fill|retype)$/.test(move.act) && result.effect === 'done',
  ).length;
  const saves = buttonsIn(situation).filter(
    (action) => action.intent === 'submit' && (press.act === 'click' || !isSame(press.control)(action)),
  );
  return firstOf(saves, (control) =>
    onceOnly('save-first')(situation, 'likely', 'A part of the form may have to be saved first.', {
      act: 'click',
      control,
      key: `${control.ref.name} ${entries}`,
    }),
  );
};

/** "Check delivery" or "Verify" may be what a disabled button waits for. Until it is tried, nothing is proven. */
export const tryOtherButton: Remedy = (situation, { press, effect, objections }) => {
  if (effect !== 'disabled' || objections.length > 0 || situation.stage !== 'checkout') return undefined;
  if (turnsOf(situation, 'try-other-button').length >= MOST_ALIKE) return undefined;
  const isBeside: Trait = ({ region, row }) => region === press.control.region && !row;
  const others = buttonsIn(situation).filter(all(isUnknown, not(isWordless), not(isSelected), not(submits), isBeside));
  return firstOf(others, (control) =>
    onceOnly('try-other-button')(situation, 'guess', 'The disabled button may wait for this one.', {
      act: 'click',
      control,
    }),
  );
};
