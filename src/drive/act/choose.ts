// Selects, boxes and radio buttons, native or made of other elements.

import type { Option } from '../../recognize/options.js';
import { isUnavailable } from '../../route/scene/traits.js';
import type { Located, Session } from '../session.js';
import { LATE_CONTENT_MS } from '../thresholds.js';
import { type Action, type Field, look, type View } from '../view.js';
import { settle, waitWhilePending } from '../wait.js';
import { click, reachByKeys, tap } from './click.js';
import { selectByKeys } from './keyboard/select.js';
import { pressKey } from './pointer.js';

/** The index of the option to take, or -1 for none. */
export type Chooser = (options: Option[]) => number;

export interface Choice {
  /** The text of the option taken. */
  chosen?: string;
  options: Option[];
  /** The same as buttons, where the list is not native. */
  offered?: Action[];
}

export async function pickNatively(
  session: Session,
  field: Field,
  choice: number | string,
  shown: string,
): Promise<void> {
  const isByKeys = session.hand === 'keyboard';
  if (isByKeys && !(await reachByKeys(session, field))) return;
  const since = session.recording.now();
  session.focus = field;
  session.recording.add({ type: 'choose', control: field.ref, value: shown });
  const isPicked = isByKeys && typeof choice === 'number' && (await selectByKeys(session, field, choice));
  if (!isPicked) await session.observer.frames.ask(field.frame, 'pick', field.id, choice);
  await settle(session, since);
}

/** What a list offers: its options by role, or else whatever became clickable when it opened. */
export function optionsIn(view: View, before: View): Action[] {
  const isNew = (action: Action) => !before.actions.some(({ frame, id }) => frame === action.frame && id === action.id);
  const offered = view.actions.filter((action) => !action.disabled && !action.faint && isNew(action));
  const byRole = offered.filter(({ description }) => /^(option|menuitem)$/.test(description.role));
  return byRole.length > 0 ? byRole : offered;
}

export const optionOf = ({ description }: Action): Option => ({
  value: '',
  text: description.text || description.label,
});

export async function chooseFromList(session: Session, trigger: Located, choose: Chooser): Promise<Choice> {
  const before = await look(session.observer);
  const lastAction = await click(session, trigger);
  if (!lastAction) return { options: [] };
  await settle(session, lastAction.t);
  const offered = await waitWhilePending(session, lastAction.t, LATE_CONTENT_MS, async ({ changed }) => {
    const actions = changed ? optionsIn(await look(session.observer), before) : [];
    return actions.length > 0 && actions;
  });
  const options = offered?.map(optionOf) ?? [];
  const index = choose(options);
  const option = offered?.[index];
  if (option) session.recording.add({ type: 'choose', control: trigger.ref, value: option.ref.name });
  if (option && (await tap(session, option))) return { chosen: options[index]?.text, options, offered };
  // With no list open, Escape would close the dialog that holds the form.
  if (offered) await pressKey(session, 'Escape');
  await settle(session, lastAction.t);
  return { options };
}

export async function select(session: Session, field: Field, choose: Chooser): Promise<Choice> {
  if (field.description.tag !== 'select') return chooseFromList(session, field, choose);
  const { options } = field.description;
  const index = choose(options.map((option) => (isUnavailable(option, options) ? { value: '', text: '' } : option)));
  const chosen = options[index]?.text;
  if (chosen !== undefined && chosen !== field.value) await pickNatively(session, field, index, chosen);
  return { chosen, options };
}

export async function setChecked(session: Session, field: Field, checked: boolean): Promise<void> {
  if (field.checked === checked) return;
  session.recording.add({ type: 'choose', control: field.ref, value: checked ? 'checked' : 'unchecked' });
  await tap(session, field);
}

export async function attachPicture(session: Session, field: Field): Promise<void> {
  const since = session.recording.now();
  session.recording.add({ type: 'choose', control: field.ref, value: 'a blank picture' });
  await session.observer.frames.ask(field.frame, 'attach', field.id);
  await settle(session, since);
}
