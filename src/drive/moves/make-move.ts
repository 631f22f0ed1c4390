// Does one move, and says what came of it. It does not know why the move was chosen.
import { findingsIn, isFailure } from '../../diagnose/index.js';
import { isRefusal } from '../../diagnose/outcome/meaning.js';
import { type MoveOf, opensCart, type Result } from '../../route/move.js';
import { leadsToPage } from '../../route/scene/key.js';
import { setChecked } from '../act/choose.js';
import { clickIfClear, tap } from '../act/click.js';
import { goBack, goto, hasPageBehind } from '../act/navigation.js';
import { aimAt } from '../act/pointer.js';
import { fillFields } from '../form/fill.js';
import { readCard } from '../order/goods.js';
import { messagesSince } from '../reading.js';
import { inFrame } from '../scene.js';
import { Halt, Obstructed, type Session } from '../session.js';
import { LATE_CONTENT_MS } from '../thresholds.js';
import { haltAsMissing, settle, waitWhilePending } from '../wait.js';
import { type Decision, endTurn, recordMove, recordSetback } from './decision.js';
import { choose, retype, suggest, type } from './entry.js';
import { add, changedServerSince, goOn, noteIgnoredCart } from './press.js';

const resultOf = (isDone: boolean): Result => ({ effect: isDone ? 'done' : 'skipped' });

async function clickOn(session: Session, decision: Decision<MoveOf<'click'>>): Promise<Result> {
  const { scene, move, situation } = decision;
  const control = inFrame(scene, move.control);
  const since = session.recording.now();
  // A guess that is covered is no fault of the page's.
  const isPassedOver = move.confidence === 'guess' && !('point' in (await aimAt(session, control)));
  let isDone = !isPassedOver;
  for (let count = 0; isDone && count < (move.times ?? 1); count++)
    isDone = await (move.tactic === 'answer-consent' ? clickIfClear : tap)(session, control);
  const { observer, lastAction } = session;
  const { description } = move.control;
  // A router keeps the old page up while it gets the new one, and a move made there would land on the new.
  const hasLeft = () => observer.page.url() !== scene.url;
  if (isDone && !hasLeft() && leadsToPage('href' in description ? description.href : '', scene.url)) {
    if (await waitWhilePending(session, since, LATE_CONTENT_MS, hasLeft)) await settle(session, since);
  }
  if (isDone && opensCart(move)) await noteIgnoredCart(session, decision);
  const changedServer = changedServerSince(session, since);
  const sendsForm = move.tactic === 'save-first' || (!move.mends && situation.stage !== 'checkout');
  const mayBeRefused = isDone && sendsForm && observer.page.url() === scene.url;
  const objections = mayBeRefused && lastAction.t >= since ? messagesSince(observer, lastAction).filter(isRefusal) : [];
  return objections.length > 0
    ? { effect: 'refused', objections, changedServer }
    : { ...resultOf(isDone), changedServer };
}

async function scroll(session: Session, to: 'top' | 'end'): Promise<Result> {
  const { observer, recording } = session;
  const since = recording.now();
  await observer.frames.ask(observer.page.mainFrame(), to === 'top' ? 'scrollToTop' : 'scrollThrough');
  await settle(session, since);
  return resultOf(true);
}

async function act(session: Session, decision: Decision): Promise<Result> {
  const { scene, purchase, move } = decision;
  const { observer } = session;
  switch (move.act) {
    case 'click':
      return clickOn(session, { ...decision, move });
    case 'go-on':
      return goOn(session, { ...decision, move });
    case 'add':
      return add(session, { ...decision, move });
    case 'fill':
      return fillFields(
        session,
        purchase,
        move.fields.map((field) => inFrame(scene, field)),
        scene,
        move.ifClear,
      );
    case 'type':
      return resultOf(await type(session, { ...decision, move }));
    case 'retype':
      return resultOf(await retype(session, { ...decision, move }));
    case 'suggest':
      return resultOf(await suggest(session, { ...decision, move }));
    case 'choose':
      return resultOf(await choose(session, { ...decision, move }));
    case 'tick':
      await setChecked(session, inFrame(scene, move.control), true);
      return resultOf(true);
    case 'scroll':
      return scroll(session, move.to);
    case 'back':
      if (observer.page !== observer.tabs[0]) await observer.page.close();
      else if (await hasPageBehind(session)) await goBack(session);
      else return resultOf(false);
      return resultOf(true);
    case 'reopen':
      await goto(session, move.url);
      return resultOf(true);
    case 'stop':
      return haltAsMissing(session, move.wanted, move.considered, move.exhausted);
    case 'pay':
    case 'paid':
      throw new Error('Paying is left to the `pay` step.');
  }
}

/** A checkout has one form and one way on, so when those are covered the run is over. Elsewhere another way may work. */
function excused(session: Session, decision: Decision, error: unknown): Result {
  const { move, situation } = decision;
  const isTheOnlyWay =
    move.confidence === 'sure' && (move.act === 'fill' || (move.act === 'go-on' && situation.stage === 'checkout'));
  if (error instanceof Obstructed && !isTheOnlyWay) {
    recordSetback(session, decision, error.stall);
    return { effect: 'covered' };
  }
  const isProbeSpoilt = error instanceof Halt && move.confidence === 'guess' && !session.recovering;
  if (isProbeSpoilt && !findingsIn(session.recording.timeline).some(isFailure)) return resultOf(false);
  throw error;
}

async function keepOpenedCard(session: Session, { purchase, scene, move }: Decision): Promise<void> {
  if (move.act === 'click' && move.tactic === 'open-product')
    purchase.opened = await readCard(session, inFrame(scene, move.control));
  else if (move.act !== 'add' && !/^(choose-variant|set-quantity)$/.test(move.tactic)) purchase.opened = undefined;
}

export async function makeMove(session: Session, decision: Decision): Promise<Result> {
  const { move, situation } = decision;
  const typed = new Set(session.entries.typed.keys());
  recordMove(session, decision);
  await keepOpenedCard(session, decision);
  const result = await act(session, decision).catch((error: unknown) => excused(session, decision, error));
  // What was typed on a guess need not stay, and a click that explores leaves the form behind.
  if (move.confidence === 'guess')
    for (const uid of session.entries.typed.keys()) if (!typed.has(uid)) session.entries.typed.delete(uid);
  if (
    move.act === 'click' &&
    !move.mends &&
    !move.gains &&
    (situation.stage !== 'checkout' || move.tactic === 'return-to-card')
  )
    session.entries.leave();
  endTurn(session, decision, result);
  return result;
}
