import { factsOf } from '../../model/timeline.js';
import { says } from '../../recognize/cues.js';
import { type Attempt, tookMoney, wasExpected } from '../attempts.js';
import type { Detector, Evidence, Sighting } from '../detector.js';
import { exceptionSince } from '../exceptions.js';
import { describeExchange, exchangesIn, hasFailed, hasNoRoute, isServerError, paymentsIn } from '../requests.js';
import { afterAction, stallsBy } from '../stalls.js';
import { quote } from '../wording.js';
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
    const failed = exchangesIn(facts).findLast(
      (each) => isServerError(each) && (said || blank || each.request.resource === 'document'),
    );
    // The same press on another product throws the same, which is no background noise.
    const firstAlike =
      action?.type === 'click' && factsOf(facts, 'error').some(({ source }) => source === 'exception')
        ? factsOf(timeline, 'click').find(({ control }) => control.name === action.control.name)
        : action;
    const exception = blank || said ? exceptionSince(timeline, firstAlike?.t ?? 0, t) : undefined;
    if (failed)
      return [{ kind: 'app-error/server-error', at: t, message: `The purchase ended: ${describeExchange(failed)}.` }];
    if (exception)
      return [
        { kind: 'app-error/exception', at: t, message: `The page broke when it threw ${quote(exception.message)}.` },
      ];
    return said
      ? [{ kind: 'app-error/exception', at: t, message: `The purchase ended with ${quote(said.text)}.` }]
      : [];
  });
}

/** No way on was found, and an error stood from the start, or came twice with an exception. It may not be the cause. */
function brokenOnTheWay({ timeline }: Evidence): Sighting[] {
  const missing = factsOf(timeline, 'missing').at(-1);
  const moves = factsOf(timeline, 'move');
  if (!missing?.exhausted || moves.some(({ stage }) => stage === 'checkout')) return [];
  const errors = factsOf(timeline, 'message').filter(
    ({ meaning, text }) => meaning === 'error' && !says('no-such-page', text),
  );
  const thrownWith = ({ t }: { t: number }) =>
    factsOf(timeline, 'error').find(
      (error) =>
        error.source === 'exception' && error.t <= t && error.t >= (moves.findLast((move) => move.t <= t)?.t ?? 0),
    );
  const [thrown, again] = errors
    .flatMap((error) => thrownWith(error) ?? [])
    .filter((each, index, all) => all.indexOf(each) === index);
  const isStill = new Set(factsOf(timeline, 'scene').map(({ key }) => key)).size === 1;
  const opening = isStill && errors.find(({ t, role }) => t <= (moves[0]?.t ?? 0) && role === 'heading');
  const message = opening
    ? `The page opened with ${quote(opening.text)}.`
    : thrown && again && `No way on was found, and a page on the way broke when it threw ${quote(thrown.message)}.`;
  return message ? [{ kind: 'app-error/exception', at: missing.t, needsReview: true, message }] : [];
}

/** A development server answers 404 or 500 for a back end that was never started, as it does for one that is broken. */
function doubtingBackEnd(sighting: Sighting, { timeline }: Evidence): Sighting {
  if (sighting.kind !== 'app-error/server-error') return sighting;
  const calls = exchangesIn(timeline).filter(({ request, end }) => end && /^(fetch|xhr)$/.test(request.resource));
  const isDown = calls.every(isServerError) && calls.some(({ request }) => request.method === 'GET');
  const last = paymentsIn(timeline).at(-1);
  if (!isDown && !(last && hasNoRoute(last))) return sighting;
  return { ...sighting, message: `${sighting.message} Check that the shop's back end was running.`, needsReview: true };
}

export const appError: Detector = (evidence) =>
  [
    ...crashes(evidence),
    ...silentErrors(evidence),
    ...evidence.attempts.flatMap(admittedError),
    ...[...brokenPages(evidence), ...brokenOnTheWay(evidence)].slice(0, 1),
  ].map((sighting) => doubtingBackEnd(sighting, evidence));
