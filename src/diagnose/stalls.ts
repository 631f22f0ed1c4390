// Sorts each wait that came to nothing by what the buyer was left looking at.
import { PENDING_BODY } from '../model/facts.js';
import { type FactOf, factsOf, type Timeline } from '../model/timeline.js';
import { attemptAt, tookMoney } from './attempts.js';
import type { Evidence } from './detector.js';
import { exceptionSince } from './exceptions.js';
import { describeExchange, type Exchange, exchangesIn, hasFailed, isServerError, paymentsIn } from './requests.js';
import { quote } from './wording.js';

type Cause = 'disabled' | 'covered' | 'hung' | 'busy' | 'charged' | 'exception' | 'server' | 'moved-on' | 'nothing';

export interface Stall {
  fact: FactOf<'stalled'>;
  cause: Cause;
  /** The control that was pressed or waited for. */
  name: string;
  /** A request that never ended. */
  open: Exchange | undefined;
  /** An exception or a failed request since the action, in words. */
  trouble: string | undefined;
  /** What an alert or a toast said in answer. */
  alert: string | undefined;
}

const alertIn = (timeline: Timeline, { since, t: until }: FactOf<'stalled'>) =>
  factsOf(timeline, 'message').findLast(
    ({ role, t, shownAt = t }) => role === 'alert' && shownAt >= since && t <= until,
  )?.text;

/** The press that ended the purchase brought an alert, and nothing else. */
export const isTurnedAway = (timeline: Timeline) =>
  factsOf(timeline, 'stalled').some((fact) => !fact.changed && alertIn(timeline, fact) !== undefined);

function stallOf(fact: FactOf<'stalled'>, { timeline, attempts }: Evidence): Stall {
  const facts = timeline.filter(({ t }) => t >= fact.since && t <= fact.t);
  const asked = exchangesIn(facts).filter(({ request }) => /^(fetch|xhr|document)$/.test(request.resource));
  const unfinished = fact.pending.includes(PENDING_BODY) ? asked.at(-1) : undefined;
  const open =
    fact.reason === 'deadline' ? ([...paymentsIn(facts), ...asked].find(({ end }) => !end) ?? unfinished) : undefined;
  const exception = exceptionSince(timeline, fact.since, fact.t);
  const failed = asked.findLast(hasFailed);
  const attempt = attemptAt(attempts, fact.t);
  const causes: [Cause, unknown][] = [
    ['disabled', fact.waitingFor === 'enabled'],
    ['covered', fact.waitingFor === 'uncovered' && !fact.busy],
    ['hung', open],
    ['busy', fact.busy],
    ['charged', fact.waitingFor === 'outcome' && attempt && tookMoney(attempt)],
    ['exception', exception],
    ['server', failed && isServerError(failed)],
    ['moved-on', fact.changed],
  ];
  // A challenge may stand between the press of Pay that threw and the wait that came to nothing.
  const thrown =
    exception ?? (attempt && fact.waitingFor === 'outcome' && exceptionSince(timeline, attempt.pay.since, fact.t));
  const trouble = [failed && describeExchange(failed), thrown && `the page threw ${quote(thrown.message)}`];
  return {
    fact,
    cause: causes.find(([, holds]) => holds)?.[0] ?? 'nothing',
    name: fact.control?.name ?? 'the page',
    open,
    trouble: trouble.filter(Boolean).join(', and ') || undefined,
    alert: alertIn(timeline, fact),
  };
}

export function stallsBy(evidence: Evidence, cause: Cause): Stall[] {
  return factsOf(evidence.timeline, 'stalled')
    .filter(({ byKeyboard }) => !byKeyboard)
    .map((fact) => stallOf(fact, evidence))
    .filter((stall) => stall.cause === cause);
}

/** "after “Pay” was pressed", or "after it opened" when nothing was. */
export const afterAction = ({ fact, name }: Stall) =>
  fact.control ? `after ${quote(name)} was pressed` : 'after it opened';
