import { factsOf } from '../../model/timeline.js';
import { says } from '../../recognize/cues.js';
import { canChangeState } from '../../recognize/requests.js';
import { type Attempt, tookMoney, wasExpected } from '../attempts.js';
import { doubtingBackEnd, failedOnTheWay } from '../back-end.js';
import type { Detector, Evidence, Sighting } from '../detector.js';
import { brokenOnTheWay, throwingAtTheEnd } from '../doubtful-errors.js';
import { exceptionSince, exceptionsIn } from '../exceptions.js';
import {
  describeExchange,
  type Exchange,
  exchangesIn,
  hasFailed,
  hasNoRoute,
  isDown,
  isServerError,
} from '../requests.js';
import { afterAction, stallsBy } from '../stalls.js';
import { pathOf, quote } from '../wording.js';
import { isFalseDecline } from './false-decline.js';

function crashes({ timeline }: Evidence): Sighting[] {
  return factsOf(timeline, 'error')
    .filter(({ source }) => source === 'crash')
    .map(({ t }) => ({
      kind: 'app-error/crash',
      at: t,
      message: 'The page crashed. Look for memory that grows without end.',
    }));
}

function silentErrors(evidence: Evidence): Sighting[] {
  return (['exception', 'server'] as const).flatMap((cause) =>
    stallsBy(evidence, cause).map(
      (stall): Sighting => ({
        kind: cause === 'server' ? 'app-error/server-error' : 'app-error/exception',
        at: stall.fact.t,
        control: stall.fact.control,
        message: `The purchase ended ${afterAction(stall)}: ${stall.trouble}.`,
      }),
    ),
  );
}

/** The page says that it failed, and no bad card or bad value is the reason. */
function admittedError(attempt: Attempt): Sighting[] {
  const { outcome, pay, payments } = attempt;
  if (!outcome || !attempt.settled || attempt.lostAnswer || tookMoney(attempt) || wasExpected(attempt)) return [];
  const isUnexplained =
    outcome.outcome === 'declined' && !isFalseDecline(attempt) && (!pay.card || payments.some(isServerError));
  if (outcome.outcome !== 'error' && !isUnexplained) return [];
  const failed = payments.findLast(hasFailed);
  if (isUnexplained && payments.length === 0)
    return [
      {
        kind: 'false-decline/good-card',
        at: outcome.t,
        stepAt: pay.since,
        control: pay.control,
        needsReview: true,
        message: `The page said ${quote(outcome.text)}, though it took no card and asked no server. It may pick its outcome at random, which --repeat shows.`,
      },
    ];
  return [
    {
      kind: failed ? 'app-error/server-error' : 'app-error/exception',
      at: outcome.t,
      stepAt: pay.since,
      control: pay.control,
      message: `The purchase ended with ${quote(outcome.text)}${failed ? `, after ${describeExchange(failed)}` : ''}.`,
    },
  ];
}

/** Nothing fits the step because the last action broke the page. */
function brokenPages({ timeline }: Evidence): Sighting[] {
  return factsOf(timeline, 'missing').flatMap(({ t, blank }): Sighting[] => {
    const action = timeline.findLast((fact) => fact.t <= t && /^(click|typing|choose|press)$/.test(fact.type));
    const facts = timeline.filter((fact) => fact.t >= (action?.t ?? 0) && fact.t <= t);
    // A run that opens on "Page not found" may have been given the wrong address.
    const said = factsOf(facts, 'message').find(
      ({ meaning, text }) => meaning === 'error' && (action || !says('no-such-page', text)),
    );
    const isUnanswered = (each: Exchange) => isDown(each) || (canChangeState(each.request) && hasNoRoute(each));
    const failed = exchangesIn(facts).findLast(
      (each) => isUnanswered(each) && (said || blank || each.request.resource === 'document'),
    );
    // The same press on another product throws the same, which is no background noise.
    const firstAlike =
      action?.type === 'click' && exceptionsIn(facts).length > 0
        ? factsOf(timeline, 'click').find(({ control }) => control.name === action.control.name)
        : action;
    const exception = blank || said ? exceptionSince(timeline, firstAlike?.t ?? 0, t) : undefined;
    if (failed)
      return [{ kind: 'app-error/server-error', at: t, message: `The purchase ended: ${describeExchange(failed)}.` }];
    if (exception)
      return [
        { kind: 'app-error/exception', at: t, message: `The page broke when it threw ${quote(exception.message)}.` },
      ];
    if (!said) return [];
    const url = factsOf(timeline, 'navigation').findLast((fact) => fact.top && fact.t <= t)?.url;
    const message =
      action?.type === 'click' && url && says('no-such-page', said.text)
        ? `${quote(action.control.name)} leads to ${pathOf(url)}, which says ${quote(said.text)}. Add that page, or mend the link.`
        : `The purchase ended with ${quote(said.text)}.`;
    return [{ kind: 'app-error/exception', at: t, message }];
  });
}

export const appError: Detector = (evidence) =>
  [
    ...crashes(evidence),
    ...silentErrors(evidence),
    ...evidence.attempts.flatMap(admittedError),
    ...[brokenPages, failedOnTheWay, brokenOnTheWay, throwingAtTheEnd].flatMap((find) => find(evidence)).slice(0, 1),
  ].map((sighting) => doubtingBackEnd(sighting, evidence));
