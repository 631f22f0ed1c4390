// Opens a closed section of an accordion, or another tab, which may hold more of the form.
import { fieldNamedIn } from '../../recognize/messages.js';
import { fieldsMeant } from '../scene/refusals.js';
import { all, inBody, isReady, isSelected, isTab, meaning, not } from '../scene/traits.js';
import { firstOf, hasGained, onceOnly, type Preparation, type Remedy, type Tactic, turnsOf } from '../situation.js';

/** A checkout has a few sections. More than this are questions and answers. */
const MOST_SECTIONS = 4;
const isAside = meaning('avoid', 'reveal-coupon', 'login', 'method-other');

export const openSection: Tactic = (situation) => {
  if (!situation.progress.inCheckout || turnsOf(situation, 'open-section').length >= MOST_SECTIONS) return undefined;
  const closed = situation.scene.actions.filter(
    all(({ expands, ref }) => expands && !ref.name.endsWith('?'), inBody, isReady, not(isAside)),
  );
  return firstOf(closed, (control) =>
    onceOnly('open-section')(situation, 'likely', 'More of the form may be folded away in it.', {
      act: 'click',
      control,
      key: control.ref.name,
    }),
  );
};

export const lookForCard: Preparation = (situation) =>
  situation.progress.hasCard || hasGained(situation, 'method') ? undefined : openSection(situation);

/** A checkout may open on a later one of its tabs. */
const openFirstTab: Tactic = (situation) => {
  const control = situation.scene.actions.find(all(isTab, inBody, isReady));
  if (!situation.progress.inCheckout || !control || isSelected(control)) return undefined;
  const click = { act: 'click', control, key: 'first tab' } as const;
  return onceOnly('open-section')(situation, 'likely', 'The form may begin on this tab.', click);
};

export const lookForRefused: Remedy = (situation, { objections }) => {
  if (objections.length === 0) return undefined;
  const isElsewhere = objections.some(
    (each) => fieldNamedIn(each.text) !== undefined && fieldsMeant(each, situation.scene).length === 0,
  );
  return openSection(situation) ?? (isElsewhere ? openFirstTab(situation) : undefined);
};
