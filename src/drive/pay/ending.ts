// The ways in which a press of Pay can end. Each resolves to false when there is more to do before the outcome.
import { exceptionSince } from '../../diagnose/exceptions.js';
import type { Ending } from '../../diagnose/outcome/by-words.js';
import { isBadCard } from '../../diagnose/outcome/meaning.js';
import { exchangesIn, hasNoRoute, isServerError, paymentsIn } from '../../diagnose/requests.js';
import type { Outcome } from '../../model/timeline.js';
import { wasStepOnly } from '../../route/after-pay.js';
import { demandsLogin } from '../../route/scene/accounts.js';
import { isSame } from '../../route/scene/traits.js';
import { readLedger } from '../charges.js';
import { nameOfCard } from '../form/buyer.js';
import { untilEnabled } from '../form/enable.js';
import { type Decision, endTurn, recordSetback } from '../moves/decision.js';
import { mendForm } from '../moves/follow-route.js';
import { awaitEnabled } from '../moves/press.js';
import { readAnswer } from '../outcome/answer.js';
import type { Answered } from '../outcome/await.js';
import { asShown, recordAnswer } from '../outcome/record.js';
import { messagesSince, standingRefusals } from '../reading.js';
import { factsSince, halt, type Session } from '../session.js';
import { lookWithPins } from '../targets.js';
import type { Action } from '../view.js';
import { describeStall, haltAsMissing, type Stall } from '../wait.js';
import { recordPay } from './press.js';

/** Absent where no `checkout` came before, so that there is no route to go on with. */
type Planned = Decision | undefined;

/** Whether the page refuses something that the default customer could change. A bad card is meant to be refused. */
function isAboutCustomer({ outcome, messages }: Ending, card: string | undefined): boolean {
  if (outcome === 'error') return card === undefined;
  return outcome === 'invalid' && !(isBadCard(card) && messages.some(({ about }) => about === 'card'));
}

function isSentToLogin(session: Session, planned: Planned): boolean {
  if (!planned || !demandsLogin({ messages: messagesSince(session.observer, session.lastAction) })) return false;
  endTurn(session, planned, { effect: 'refused' });
  return true;
}

export async function endWithOutcome(
  session: Session,
  planned: Planned,
  { answer, ending }: Answered,
): Promise<boolean> {
  const { purchase, recording, entries, lastAction } = session;
  const isConfirmed = /success|pending/.test(ending.outcome);
  if (!isConfirmed && isSentToLogin(session, planned)) return false;
  // No other value in the form would mend the server.
  const hasServerFailed =
    ending.outcome === 'error' &&
    paymentsIn(factsSince(session, lastAction.t)).some((each) => isServerError(each) || hasNoRoute(each));
  if (planned && !hasServerFailed && isAboutCustomer(ending, answer.card)) {
    endTurn(session, planned, { effect: 'refused', objections: asShown(session, ending.messages) });
    if (await mendForm(session, planned.purchase)) return false;
    session.lastAction = lastAction;
  } else if (planned) endTurn(session, planned, { effect: 'answered' });
  if (purchase && !purchase.goal.method && answer.card === undefined && isConfirmed) {
    const asked = [...entries.typed.values()].map(({ field }) => field);
    if (purchase.cardName !== 'valid')
      await haltAsMissing(session, 'a field for the card before the order was placed', asked);
    recording.add({ type: 'unchecked', what: 'card' });
  }
  await recordAnswer(session, answer);
  return true;
}

/** A Pay that stays disabled is right when the page has been given something to refuse, or says what it refuses. */
export async function endDisabled(
  session: Session,
  planned: Planned,
  button: Action,
  wanted: Outcome[],
): Promise<boolean> {
  const stall = planned ? undefined : await untilEnabled(session, button);
  if (planned) {
    const result = await awaitEnabled(session, planned, button);
    endTurn(session, planned, result);
    if (result.effect === 'skipped' || (await mendForm(session, planned.purchase))) return false;
  } else if (!stall) return false;
  await readLedger(session, 'before-pay');
  const isRefusalDue = isBadCard(nameOfCard(session.buyer.card)) || wanted.includes('invalid');
  if (!isRefusalDue && (await standingRefusals(session.observer)).length === 0)
    return stall ? halt(session, await describeStall(session, stall, 'enabled', button)) : false;
  session.lastAction = { ...session.lastAction, t: session.recording.now(), target: button, paid: false };
  recordPay(session, session.lastAction);
  await recordAnswer(session, await readAnswer(session, 'locked', wanted));
  return true;
}

/** With `maySayNothing`, as after a lost answer, silence is fine as long as the buyer can press again. */
export async function endInSilence(
  session: Session,
  planned: Planned,
  stall: Stall,
  maySayNothing: boolean,
): Promise<boolean> {
  const { observer, recording, lastAction } = session;
  const fact = await describeStall(session, stall, 'outcome');
  const button = observer.isBetweenPages
    ? undefined
    : (await lookWithPins(session)).actions.find(isSame(lastAction.target));
  const busy = fact.busy ?? (button?.disabled ? 'its button is still disabled' : undefined);
  if (!busy && isSentToLogin(session, planned)) return false;
  if (maySayNothing && !busy) return true;
  // Once anything was sent, a second press could pay twice.
  const facts = factsSince(session, lastAction.t);
  const isQuiet =
    !busy &&
    stall.reason === 'idle' &&
    (fact.changed ? paymentsIn(facts) : exchangesIn(facts)).length === 0 &&
    !exceptionSince(recording.timeline, lastAction.t, recording.now());
  if (planned?.move.act !== 'pay' || !isQuiet) return halt(session, { ...fact, busy });
  if (fact.changed) {
    const { situation, move } = planned;
    if (!wasStepOnly(situation, move.control, await lookWithPins(session))) return halt(session, fact);
    session.entries.leave();
    endTurn(session, planned, { effect: 'done' });
    return false;
  }
  recordSetback(session, planned, fact);
  endTurn(session, planned, { effect: 'ignored' });
  return false;
}
