// Chooses how to pay, among radio buttons, in a list, or among tabs and buttons.
import type { Action, Control, Field } from '../../model/scene.js';
import { intentsOfText, means } from '../../recognize/actions.js';
import { names, says } from '../../recognize/cues.js';
import { isPlaceholderOption } from '../../recognize/options.js';
import type { Move } from '../move.js';
import { fieldsToFill } from '../scene/asked.js';
import { isCheckoutForm } from '../scene/forms.js';
import { namesMethod } from '../scene/methods.js';
import {
  all,
  groupOf,
  inBody,
  inFront,
  isCardField,
  isFaint,
  isForward,
  isLink,
  isRadio,
  isReady,
  isSelect,
  isSelected,
  leadsAway,
  meaning,
  not,
  submits,
  type Trait,
} from '../scene/traits.js';
import { firstOf, hasGained, onceOnly, type Preparation, type Situation, type Tactic } from '../situation.js';
import { pressing, type Way } from '../ways.js';

const move = onceOnly('choose-method');

const reasonFor = ({ goal }: Situation) => `It chooses to pay by ${goal.method ?? 'card'}.`;
const gainsOf = ({ goal }: Situation) => (goal.method === undefined ? {} : { gains: 'method' as const });

function byList(situation: Situation, fields: Field[]): Move | undefined {
  const { method } = situation.goal;
  // A custom list shows its options only once it is open.
  const mayOffer = ({ description: { options }, value }: Field) =>
    options.length > 0
      ? options.some(({ text }) => namesMethod(text, method))
      : means(intentsOfText(value), 'method-card', 'method-other') ||
        (method && isPlaceholderOption({ value: '', text: value }));
  const lists = fields.filter((field) => isSelect(field) && !field.setByFlow && mayOffer(field));
  return firstOf(lists, (control) =>
    move(situation, 'sure', reasonFor(situation), {
      act: 'choose',
      control,
      choice: { method },
      key: control.uid,
      ...gainsOf(situation),
    }),
  );
}

/** A method's name comes before its description. "Gift wrap, with ribbon and a card" is none. */
const WORDS_OF_NAME = 5;
const beginsWithCard: Trait = ({ description: { text, label } }) =>
  !text ||
  [text, label].some((each) => means(intentsOfText(each.split(/\s+/, WORDS_OF_NAME).join(' ')), 'method-card'));

function byButton(situation: Situation): Move | undefined {
  const { goal, scene } = situation;
  const offered = scene.actions.filter(all(inBody, isReady, not(isFaint), not(leadsAway(scene.url))));
  const hasOthers = offered.some(meaning('method-other'));
  const isNamed: Trait = (action) =>
    goal.method === undefined
      ? means(action, 'method-card') &&
        !means(action, 'avoid') &&
        action.intent !== 'method-other' &&
        (hasOthers || beginsWithCard(action))
      : names(`${action.description.text} ${action.description.label}`, goal.method);
  // "Pay with card" and "Pay with Alipay" only choose where something else then pays.
  const onlyChooses: Trait = (action) =>
    (goal.method === undefined && !means(action, 'pay')) ||
    offered.some(all((other) => other !== action, meaning('pay', 'continue', 'submit')));
  const buttons = offered.filter(all(isNamed, not(submits), onlyChooses));
  if (buttons[0] && isSelected(buttons[0])) return undefined;
  // With no other button to send the form, the method's own may do that.
  const maySend = !scene.actions.some(all(inBody, isForward)) && isCheckoutForm(scene, situation.progress);
  if (maySend && fieldsToFill(situation, scene.fields).length > 0 && !hasGained(situation, 'form')) return undefined;
  return firstOf(buttons, (control) =>
    move(situation, 'likely', reasonFor(situation), { act: 'click', control, ...gainsOf(situation) }),
  );
}

/** The radio buttons of one group, or the buttons of one row. */
const isAlternative = (one: Field | Action, other: Field | Action) =>
  'uid' in one
    ? 'uid' in other && other.group === one.group
    : !('uid' in other) && other.row !== undefined && other.row.id === one.row?.id;
const isTaken = (option: Field | Action) => ('uid' in option ? option.checked : option.selected);

/** Where no card is taken, cash is the one method that a buyer can finish on the page. */
function byCash(situation: Situation, fields: Field[]): Move | undefined {
  const { goal, scene, stage } = situation;
  const offered = [...fields.filter(isRadio), ...scene.actions.filter(all(inBody, isReady, not(submits), not(isLink)))];
  const isOther = ({ ref }: Control) => means(intentsOfText(ref.name), 'method-other');
  if (goal.method || stage !== 'checkout' || offered.some(({ ref }) => namesMethod(ref.name, undefined)))
    return undefined;
  const control = offered.find((each) => says('cash', each.ref.name) && isOther(each));
  if (!control || fields.some((field) => isRadio(field) && field.setByFlow)) return undefined;
  const options = offered.filter((each) => isAlternative(control, each));
  // An option in unknown words, such as "Pay online", may lead to a card.
  const taken = options.find(isTaken) ?? options[0];
  if (!taken || taken === control || !isOther(taken) || !scene.actions.some(all(inBody, inFront, isForward)))
    return undefined;
  const reason = 'No card is taken, and cash needs no wallet.';
  return move(situation, 'likely', reason, 'uid' in control ? { act: 'tick', control } : { act: 'click', control });
}

export const chooseMethod: Tactic = (situation) => {
  const { scene, goal, progress } = situation;
  const offersMethods = scene.actions.some(all(meaning('pay', 'method-other'), inBody));
  if (!progress.inCheckout && !offersMethods && !isCheckoutForm(scene, progress)) return undefined;
  const fields = scene.fields.filter((field) => isReady(field) && !field.field);
  const showsCard = scene.fields.some(isCardField);
  const radios = fields.filter(
    (field) =>
      isRadio(field) &&
      namesMethod(field.ref.name, goal.method) &&
      !groupOf(field, fields).some((each) => each.setByFlow),
  );
  const isChosen = radios.some(({ checked }) => checked);
  // A saved card may be chosen, while the fields belong to "Use another card".
  const others = isChosen && (showsCard || goal.method) ? [] : radios.filter(({ checked }) => !checked);
  const tick = firstOf(others, (control) =>
    move(situation, 'sure', reasonFor(situation), { act: 'tick', control, key: control.uid, ...gainsOf(situation) }),
  );
  const isSettled = goal.method === undefined ? showsCard || progress.hasCard : hasGained(situation, 'method');
  const isListed = fields.some((field) => isSelect(field) && namesMethod(field.value, goal.method));
  return (
    tick ??
    (isChosen || isSettled || isListed
      ? undefined
      : (byList(situation, fields) ?? byButton(situation) ?? byCash(situation, fields)))
  );
};

/** A page that takes cards, and nowhere names the method, would be paid by card. */
export const insistOnMethod: Preparation = (situation) => {
  const { scene, goal } = situation;
  const { method } = goal;
  if (method === undefined || hasGained(situation, 'method') || !scene.fields.some(isCardField)) return undefined;
  if (scene.lines.some(({ text }) => names(text, method))) return undefined;
  const stop = { wanted: `the payment method “${method}”`, considered: [...scene.fields, ...scene.actions] };
  return move(situation, 'sure', 'The page does not offer the method.', { act: 'stop', ...stop });
};

/** A page may offer nothing but a list of ways to pay, each on a page of its own. */
export const openMethodsPage = pressing('choose-method', (situation) => {
  const { goal, scene } = situation;
  const methods = scene.actions.filter(all(meaning('method-card', 'method-other'), inBody, isReady));
  if (!methods.some(meaning('method-other')) || methods.length < 2) return [];
  const isNamed: Trait = ({ ref }) => namesMethod(ref.name, goal.method);
  const isOnlyNamed: Trait = ({ intents }) => goal.method !== undefined || intents['method-card'] === 1;
  const way: Way = ['click', 'likely', reasonFor(situation), isNamed, inBody, isReady];
  return [[...way, isOnlyNamed], way];
});
