// A product's size, colour and the like.
import type { Action, Scene } from '../../model/scene.js';
import { isSize, labelsAVariant } from '../../recognize/choices.js';
import { names } from '../../recognize/cues.js';
import { normalize } from '../../recognize/phrases.js';
import type { Move } from '../move.js';
import { addsIn, isItsOwnPage } from '../scene/goods.js';
import {
  all,
  asksToChoose,
  either,
  inBody,
  inFront,
  isEnabled,
  isRadio,
  isReady,
  isSelect,
  isSelected,
  isUndecidedRadio,
  isUnknown,
  isUnset,
  meaning,
  not,
} from '../scene/traits.js';
import {
  firstOf,
  onceOnly,
  type Preparation,
  type Remedy,
  type Situation,
  type Tactic,
  turnsOf,
} from '../situation.js';

const move = onceOnly('choose-variant');

const choicesIn = ({ fields, actions }: Scene) => ({
  fields: fields.filter((field) => isReady(field) && !field.field && !field.description.landmark),
  buttons: actions.filter(all(({ row }) => row !== undefined, isReady, isUnknown, inBody)),
});

function chooseNamed(situation: Situation, name: string): Move | undefined {
  const { fields, buttons } = choicesIn(situation.scene);
  const key = `${situation.scene.url} ${situation.progress.items.length}`;
  const reason = `The flow wants “${name}”.`;
  const radio = fields.find((field) => isRadio(field) && names(field.ref.name, name));
  if (radio) return move(situation, 'sure', reason, { act: 'tick', control: radio, key });
  const button = buttons.find(({ ref }) => normalize(ref.name) === normalize(name));
  if (button) return move(situation, 'sure', reason, { act: 'click', control: button, key });
  const lists = fields.filter(isSelect);
  const list =
    lists.find(({ description }) => description.options.some(({ text }) => names(text, name))) ??
    lists.find(({ purpose }) => purpose === 'variant');
  const stop = { act: 'stop' as const, wanted: `the variant “${name}”`, considered: [...fields, ...buttons], key };
  return move(situation, 'sure', reason, list ? { act: 'choose', control: list, choice: { name }, key } : stop);
}

/** Takes the first option of a choice that is still open. With `insist`, also of one that only may be a variant. */
function chooseOpen(situation: Situation, insist: boolean): Move | undefined {
  const { url } = situation.scene;
  const { fields, buttons } = choicesIn(situation.scene);
  const reason = 'The product comes in several kinds, and none is chosen.';
  const chosen = turnsOf(situation, 'choose-variant').flatMap(({ move: earlier, scene }) =>
    earlier.act === 'click' && 'intents' in earlier.control && scene.url === url ? earlier.control.row?.label : [],
  );
  const inField = firstOf(fields, (control) => {
    const isVariant = insist || control.purpose === 'variant' || control.required || isSize(control.ref.name);
    const isPlainList = !control.purpose && control.description.tag === 'select';
    if (isSelect(control) && isUnset(control) && (isVariant || isPlainList))
      return move(situation, 'likely', reason, { act: 'choose', control, choice: { nth: 0 }, key: control.uid });
    return isVariant && isUndecidedRadio(control, fields)
      ? move(situation, 'likely', reason, { act: 'tick', control, key: `${url} ${control.group}` })
      : undefined;
  });
  const isOpen = ({ row }: Action) => {
    const peers = buttons.filter((other) => other.row?.id === row?.id);
    // A row that starts at 1 is as likely to turn pages.
    const holdsSizes =
      peers.length > 1 && peers.every(({ ref }) => isSize(ref.name)) && (insist || peers[0]?.ref.name !== '1');
    return !chosen.includes(row?.label) && !peers.some(isSelected) && (holdsSizes || labelsAVariant(row?.label ?? ''));
  };
  // A product in one size may still want it chosen.
  const isOnlySize = all(
    isReady,
    inBody,
    isUnknown,
    ({ row, ref }) => insist && !row && /\p{L}/u.test(ref.name) && isSize(ref.name),
  );
  const control = inField ? undefined : (buttons.find(isOpen) ?? situation.scene.actions.find(isOnlySize));
  return (
    inField ??
    (control && move(situation, 'likely', reason, { act: 'click', control, key: `${url} ${control.row?.label}` }))
  );
}

export const chooseVariant: Preparation = (situation, button) => {
  const { scene, progress } = situation;
  const [item] = progress.items;
  const named = item?.variant === undefined ? undefined : chooseNamed(situation, item.variant);
  if (named || !(button.disabled || isItsOwnPage(scene, button))) return named;
  // With no item left, this is another try, since the cart seems to be empty.
  return chooseOpen(situation, button.disabled || (!item && button.layer === undefined));
};

export const insistOnVariant: Remedy = (situation, { press }) =>
  press.act === 'add' ? chooseOpen(situation, true) : undefined;

/** A product that is put together in steps has no Add, and its first button waits for a choice. */
export const chooseModel: Tactic = (situation) => {
  const { scene } = situation;
  const { fields } = choicesIn(scene);
  const waits = scene.actions.some(all(inBody, inFront, not(isEnabled), either(asksToChoose, meaning('continue'))));
  const control = fields.find((field) => isUndecidedRadio(field, fields));
  if (!waits || !control || addsIn(scene).length > 0) return undefined;
  const reason = 'The way on is disabled, and nothing in this group is chosen.';
  return move(situation, 'likely', reason, { act: 'tick', control });
};
