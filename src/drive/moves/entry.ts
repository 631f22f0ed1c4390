// The moves that put one value into one control. Each resolves to whether it did.
import { daysAmong, queriesFor } from '../../recognize/choices.js';
import { isPlaceholderOption, type Option } from '../../recognize/options.js';
import type { MoveOf } from '../../route/move.js';
import { namesMethod } from '../../route/scene/methods.js';
import { isSame } from '../../route/scene/traits.js';
import { chooseFromList, select } from '../act/choose.js';
import { beginAction, tap } from '../act/click.js';
import { pressKey } from '../act/pointer.js';
import { candidatesFor } from '../form/candidates.js';
import { enter } from '../form/enter.js';
import { chooseValue, typeDefault, wishFor } from '../form/fill.js';
import { inFrame } from '../scene.js';
import type { Session } from '../session.js';
import { BEFORE_PAY, LATE_CONTENT_MS } from '../thresholds.js';
import { type Action, look, type View } from '../view.js';
import { settle, waitWhilePending } from '../wait.js';
import type { Decision } from './decision.js';

/** A stay begins this many days before its calendar ends, which leaves days for it to end on. */
const WEEK = 7;

export async function type(session: Session, { scene, move }: Decision<MoveOf<'type'>>): Promise<boolean> {
  const field = inFrame(scene, move.control);
  if (!(await enter(session, field, { value: move.value }))) return false;
  if (!move.press) return true;
  const { t } = await beginAction(session, { target: field, forward: false });
  await pressKey(session, move.press);
  await settle(session, t, BEFORE_PAY);
  return true;
}

export async function retype(
  session: Session,
  { scene, purchase, move }: Decision<MoveOf<'retype'>>,
): Promise<boolean> {
  const field = inFrame(scene, move.control);
  const tried = purchase.valuesTried(field);
  const { value } = wishFor(session, purchase, field, scene);
  const { currencies } = scene.total ?? scene.lines.find(({ price }) => price?.currencies.length)?.price ?? {};
  const next = candidatesFor(field, value === undefined ? value : tried[0], move.refusal, currencies).find(
    (each) => !tried.includes(each),
  );
  // The login that follows needs the same password.
  if (next === undefined || tried.length === 0 || field.purpose === 'password') return false;
  const reason = move.refusal ?? 'The page marks the default value as invalid.';
  session.recording.add({ type: 'adapted', control: field.ref, reason });
  if (field.field === 'phone' || field.field === 'address.postalCode') session.buyer.defaults[field.field] = next;
  await typeDefault(session, purchase, field, next, scene);
  return true;
}

/** Options by their role, or else plain lines that have become clickable. */
function suggestionsIn({ actions }: View, before: View): Action[] {
  const offered = actions.filter(({ disabled, faint, ref }) => !disabled && !faint && /\p{L}{2}/u.test(ref.name));
  const options = offered.filter(({ description }) => description.role === 'option');
  if (options.length > 0) return options;
  return offered.filter(
    (action) => action.description.text && !action.intent && !action.priced && !before.actions.some(isSame(action)),
  );
}

export async function suggest(
  session: Session,
  { scene, purchase, move }: Decision<MoveOf<'suggest'>>,
): Promise<boolean> {
  const field = inFrame(scene, move.control);
  const whole = move.value ?? wishFor(session, purchase, field, scene).value ?? '';
  for (const value of move.value === undefined ? [...queriesFor(whole), whole] : [whole]) {
    const since = session.recording.now();
    if (!(await enter(session, field, { value, isDefault: true }))) return false;
    const offered = await waitWhilePending(session, since, LATE_CONTENT_MS, async ({ changed }) => {
      const found = changed ? suggestionsIn(await look(session.observer), scene) : [];
      return found.length > 0 && found;
    });
    const option = offered?.[move.nth ?? 0] ?? offered?.[0];
    if (!option) continue;
    // A suggestion rightly rewrites the form.
    session.entries.leave();
    session.recording.add({ type: 'choose', control: field.ref, value: option.ref.name });
    return tap(session, option);
  }
  return move.value !== undefined;
}

async function finishWithCalendar(session: Session, day: Action | undefined): Promise<void> {
  const isOpen = async () => (await look(session.observer)).actions.some(isSame(day));
  if (!day || !(await isOpen())) return;
  await tap(session, day);
  if (!(await isOpen())) return;
  await pressKey(session, 'Escape');
  await settle(session, session.lastAction.t);
}

export async function choose(session: Session, { scene, move }: Decision<MoveOf<'choose'>>): Promise<boolean> {
  const { choice } = move;
  const control = inFrame(scene, move.control);
  if ('name' in choice) return 'uid' in control && chooseValue(session, control, choice.name, false).then(() => true);
  let secondDay: number | undefined;
  const indexIn = (options: Option[]) => {
    if ('method' in choice) return options.findIndex(({ text }) => namesMethod(text, choice.method));
    const days = 'uid' in control ? [] : daysAmong(options.map(({ text }) => text));
    if (days.length > 0) {
      // The end of a calendar lies in the future. It may take a range, and so gets two days.
      const [first, second] = choice.nth % 2 === 0 ? days.slice(-WEEK) : days.slice(-2);
      secondDay = second;
      return first ?? -1;
    }
    const real = options.flatMap((option, index) => (isPlaceholderOption(option) ? [] : index));
    return real[choice.nth] ?? real[0] ?? -1;
  };
  const { chosen, offered } = await ('uid' in control
    ? select(session, control, indexIn)
    : chooseFromList(session, control, indexIn));
  await finishWithCalendar(session, secondDay === undefined ? undefined : offered?.[secondDay]);
  if (chosen !== undefined || 'uid' in control) return chosen !== undefined;
  // "Select room" opens no list: the click was the choice, if the button now shows another state.
  const after = (await look(session.observer)).actions.find(isSame(control));
  return after !== undefined && (after.selected !== control.selected || after.ref.name !== control.ref.name);
}
