// Presses Add, Checkout or Continue, and sees what comes of it.
import { isRefusal } from '../../diagnose/outcome/meaning.js';
import { hasFailed, paymentsIn } from '../../diagnose/requests.js';
import { keyOfText } from '../../model/descriptions.js';
import { factsOf } from '../../model/timeline.js';
import { says } from '../../recognize/cues.js';
import { PRESSES } from '../../route/limits.js';
import { type MoveOf, opensCart, type Result } from '../../route/move.js';
import { mayAddSilently, showsCart } from '../../route/scene/goods.js';
import { offersOf } from '../../route/scene/key.js';
import { inFront, isSame } from '../../route/scene/traits.js';
import { click, leaveField, tap } from '../act/click.js';
import { untilEnabled } from '../form/enable.js';
import { checkValues } from '../form/enter.js';
import { type Message, messagesSince, standingRefusals } from '../reading.js';
import { inFrame } from '../scene.js';
import { factsSince, halt, type LastAction, type Session } from '../session.js';
import { lookWithPins } from '../targets.js';
import { AFTER_ADD, LATE_CONTENT_MS } from '../thresholds.js';
import type { Action } from '../view.js';
import { describeStall, type Stall, settle, waitUntil, waitWhilePending } from '../wait.js';
import { type Decision, recordSetback } from './decision.js';

export const changedServerSince = (session: Session, t: number) =>
  paymentsIn(factsSince(session, t)).some((request) => !hasFailed(request));

const instantly = ({ recording }: Session): Stall => ({ reason: 'idle', since: recording.now(), pending: [] });

/** `skipped` once the button is enabled, so that the page is looked at afresh. */
export async function awaitEnabled(session: Session, decision: Decision, button: Action): Promise<Result> {
  const { confidence, act } = decision.move;
  const stall = await untilEnabled(session, button, confidence !== 'sure' || act === 'add');
  if (!stall) return { effect: 'skipped' };
  recordSetback(session, decision, await describeStall(session, stall, 'enabled', button));
  return { effect: 'disabled', objections: await standingRefusals(session.observer) };
}

async function offersAnythingNew(session: Session, before: Decision['scene']): Promise<boolean> {
  const offered = new Set(offersOf(before));
  return offersOf(await lookWithPins(session)).some((offer) => !offered.has(offer));
}

async function awaitAnswer(
  session: Session,
  { scene, move }: Decision,
): Promise<{ objections: Message[]; stall?: Stall }> {
  const { observer, lastAction } = session;
  const isObjection = (message: Message) =>
    isRefusal(message) ||
    says('minimum-order', message.text) ||
    (message.strong === true &&
      (message.meaning === 'declined' || (message.meaning === 'error' && move.gains !== undefined)));
  const objections = () => messagesSince(observer, lastAction).filter(isObjection);
  const { stall } = await waitUntil(
    session,
    lastAction.t,
    ({ changed }) => objections().length > 0 || (changed && offersAnythingNew(session, scene)),
    true,
  );
  if (stall) return { stall, objections: await standingRefusals(observer) };
  await settle(session, lastAction.t);
  if (objections().length === 0) return { objections: [] };
  // The next step may show hints in red from the start.
  const isStillHere = (await lookWithPins(session)).actions
    .filter(inFront)
    .some(({ ref }) => ref.name === lastAction.target?.ref.name);
  return { objections: isStillHere ? objections() : [] };
}

export async function goOn(session: Session, decision: Decision<MoveOf<'go-on'>>): Promise<Result> {
  const { scene, situation, move } = decision;
  const button = inFrame(scene, move.control);
  if (scene.outOfReach.some(isSame(button))) {
    const stall = await describeStall(session, instantly(session), 'uncovered', button);
    recordSetback(session, decision, {
      ...stall,
      busy: undefined,
      cover: 'the edge of its dialog, which does not scroll,',
    });
    return { effect: 'covered' };
  }
  if (button.disabled) return awaitEnabled(session, decision, button);
  if (situation.progress.inCheckout || move.gains) {
    await leaveField(session);
    await checkValues(session);
    await session.camera.shoot({ reason: 'page' });
  }
  const pressed = await click(session, button, { forward: true });
  if (!pressed) return { effect: 'skipped' };
  // A login's form is rightly emptied, whatever comes of it.
  if (move.gains) session.entries.leave();
  const { objections, stall } = await awaitAnswer(session, decision);
  const changedServer = changedServerSince(session, pressed.t);
  if (objections.length > 0) return { effect: 'refused', objections, changedServer };
  if (!stall) {
    session.entries.leave();
    return { effect: 'done', changedServer };
  }
  const fact = await describeStall(session, stall, 'response');
  // The page may have moved on to a step that looks like the last one.
  if (fact.changed && !fact.busy) return { effect: 'done', changedServer };
  if (fact.busy || fact.reason === 'deadline') halt(session, fact);
  recordSetback(session, decision, fact);
  return { effect: 'ignored', changedServer };
}

/** The texts in `stale` are no answer, though they appear again. */
async function wasIgnored(session: Session, stale?: LastAction['before']['texts']): Promise<boolean> {
  const { t } = session.lastAction;
  const hasAnswered = () =>
    factsSince(session, t).some(({ type }) => type === 'request' || type === 'navigation') ||
    // A busy framework draws the click's toast in work that began before the click.
    session.observer.appearances.some(
      (line) => (line.cause >= t || (line.t >= t && line.role === 'alert')) && !stale?.has(keyOfText(line)),
    );
  // A toast may still be fading in.
  return !hasAnswered() && !(await waitWhilePending(session, t, LATE_CONTENT_MS, hasAnswered));
}

/** Only the first presses of the cart's button are judged. It rightly does nothing while the cart is in view. */
export async function noteIgnoredCart(session: Session, decision: Decision): Promise<void> {
  const earlier = decision.purchase.turns.filter(({ move }) => opensCart(move)).length;
  const name = session.lastAction.target?.ref.name;
  const ignored = factsOf(session.recording.timeline, 'setback').filter(({ control }) => control?.name === name).length;
  if (earlier >= PRESSES || ignored !== earlier || showsCart(decision.scene)) return;
  // The toast of the Add before may be reported once more.
  if (!(await wasIgnored(session, session.lastAction.before.texts))) return;
  const stall = await describeStall(session, { ...instantly(session), since: session.lastAction.t }, 'response');
  if (!stall.changed && !(await offersAnythingNew(session, decision.scene))) recordSetback(session, decision, stall);
}

export async function add(session: Session, decision: Decision<MoveOf<'add'>>): Promise<Result> {
  const { scene, purchase, move } = decision;
  const button = inFrame(scene, move.control);
  if (button.disabled) return awaitEnabled(session, decision, button);
  if (!(await tap(session, button))) return { effect: 'skipped' };
  const { observer, lastAction } = session;
  const objections = messagesSince(observer, lastAction).filter(({ meaning }) => meaning === 'invalid');
  if (objections.length > 0) return { effect: 'refused', objections };
  const hasWorkedBefore =
    mayAddSilently(scene, move.control) &&
    purchase.turns.some((turn) => turn.move.act === 'add' && turn.result.effect === 'done');
  if (hasWorkedBefore || !(await wasIgnored(session))) {
    if (!hasWorkedBefore) await settle(session, lastAction.t, AFTER_ADD);
    return { effect: 'done', changedServer: changedServerSince(session, lastAction.t) };
  }
  // The answer to an earlier press may still stand.
  const earlier = purchase.turns.flatMap(({ move, result }) => (move.act === 'add' && result.objections) || []);
  const standing = (await standingRefusals(observer)).filter(({ text }) => earlier.some((each) => each.text === text));
  if (standing.length > 0) return { effect: 'refused', objections: standing };
  recordSetback(
    session,
    decision,
    await describeStall(session, { ...instantly(session), since: lastAction.t }, 'response'),
  );
  return { effect: 'ignored' };
}
