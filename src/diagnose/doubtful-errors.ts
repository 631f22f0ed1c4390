// Errors that may explain a run's end, and may not. Each is marked for review.
import { factsOf, type Timeline } from '../model/timeline.js';
import { says } from '../recognize/cues.js';
import { startsPayment } from '../recognize/third-parties.js';
import type { Evidence, Sighting } from './detector.js';
import { exceptionsIn } from './exceptions.js';
import { neverReachedGoods, wasJoiningAt } from './moves.js';
import {
  describeExchange,
  type Exchange,
  exchangesIn,
  gotPageForData,
  hasNoRoute,
  isServerError,
  paymentsIn,
  statusOf,
} from './requests.js';
import { isTurnedAway } from './stalls.js';
import { pathOf, quote } from './wording.js';

const errorsSaidIn = (timeline: Timeline) =>
  factsOf(timeline, 'message').filter(({ meaning, text }) => meaning === 'error' && !says('no-such-page', text));

/** A flow that names its product may have missed only that one. */
const foundNoGoods = (timeline: Timeline) => factsOf(timeline, 'wish').length === 0 && neverReachedGoods(timeline);

/** No way on was found, and an error stood from the start, or came twice with an exception. It may not be the cause. */
export function brokenOnTheWay({ timeline }: Evidence): Sighting[] {
  const missing = factsOf(timeline, 'missing').at(-1);
  const moves = factsOf(timeline, 'move');
  if (!missing || moves.some(({ stage }) => stage === 'checkout')) return [];
  const errors = errorsSaidIn(timeline);
  const thrownWith = ({ t }: { t: number }) =>
    factsOf(timeline, 'error').find(
      (error) =>
        error.source === 'exception' && error.t <= t && error.t >= (moves.findLast((move) => move.t <= t)?.t ?? 0),
    );
  const [thrown, again] = errors
    .flatMap((error) => thrownWith(error) ?? [])
    .filter((each, index, all) => all.indexOf(each) === index);
  const isStill = new Set(factsOf(timeline, 'scene').map(({ key }) => key)).size === 1;
  // With no goods anywhere, a login that the buyer then looked into is not what stood in the way.
  const hasNoGoods = foundNoGoods(timeline);
  const opening = errors.find(
    ({ t, role }) =>
      t <= (moves[0]?.t ?? 0) &&
      ((isStill && missing.exhausted && role === 'heading') || (hasNoGoods && role === 'alert')),
  );
  const message = opening
    ? `The page opened with ${quote(opening.text)}.`
    : missing.exhausted &&
      thrown &&
      again &&
      `No way on was found, and a page on the way broke when it threw ${quote(thrown.message)}.`;
  return message ? [{ kind: 'app-error/exception', at: missing.t, needsReview: true, message }] : [];
}

/** No way on was found beyond a press that was made more than once, and after which the page threw each time. */
export function throwingAtTheEnd({ timeline, attempts }: Evidence): Sighting[] {
  const missing = factsOf(timeline, 'missing').at(-1);
  const moves = factsOf(timeline, 'move');
  const presses = moves.filter(({ act, confidence }) => act === 'go-on' && confidence === 'sure');
  const name = presses.at(-1)?.control?.name;
  const alike = presses.filter(({ control }) => control?.name === name);
  if (!missing?.exhausted || attempts.length > 0 || alike.length < 2) return [];
  const exceptions = exceptionsIn(timeline);
  const thrown = alike.map((press) => {
    const until = moves.find(({ t, act }) => t > press.t && act !== 'scroll')?.t ?? missing.t;
    return exceptions.find(({ t }) => t > press.t && t <= until);
  });
  const [first] = thrown;
  if (!first || !thrown.every(Boolean) || exceptions.some(({ t, message }) => t < first.t && message === first.message))
    return [];
  const message = `No way on was found after ${quote(name ?? '')}, where the page threw ${quote(first.message)} each time.`;
  return [{ kind: 'app-error/exception', at: missing.t, needsReview: true, message }];
}

const callsIn = (timeline: Timeline) =>
  exchangesIn(timeline).filter(({ request, end }) => end && /^(fetch|xhr)$/.test(request.resource));
const foundNoServer = ({ end }: Exchange) =>
  end?.type === 'request-failed' && end.reason.includes('CONNECTION_REFUSED');

const isUnserved = (call: Exchange) => foundNoServer(call) || gotPageForData(call);
const isDown = (call: Exchange) => isServerError(call) || gotPageForData(call);

/** A page may fill its shelves with stand-ins that cannot be bought, while every call to its server fails. */
function everyAddIsDead(timeline: Timeline): boolean {
  const moves = factsOf(timeline, 'move');
  const adds = moves.filter(({ act }) => act === 'add');
  const ignored = factsOf(timeline, 'setback').filter(({ t }) => moves.findLast((move) => move.t <= t)?.act === 'add');
  return adds.length > 0 && ignored.length >= adds.length && callsIn(timeline).every(isDown);
}

/** Or it may turn the buyer away from the checkout, with an alert. */
function isClosedForOutage(timeline: Timeline): boolean {
  const calls = callsIn(timeline);
  return calls.length > 0 && calls.every(isDown) && isTurnedAway(timeline);
}

/** Beside the goods, a page asks for its banners, its settings and who is logged in. */
const ASKS_FOR_GOODS = /produ[ckt]|items?\b|catalog|menu|goods/i;

/** No way on was found, after the server had failed a request for goods or for an account. */
export function failedOnTheWay({ timeline, attempts }: Evidence): Sighting[] {
  const missing = factsOf(timeline, 'missing').at(-1);
  const moves = factsOf(timeline, 'move');
  if (!missing || attempts.length > 0) return [];
  const hasStandIns = missing.exhausted && (everyAddIsDead(timeline) || isClosedForOutage(timeline));
  // An account that the buyer sought for want of goods is not what stood in the way.
  const soughtAccount = moves.some(({ t }) => wasJoiningAt(moves, t));
  const hasNoGoods = hasStandIns || ((missing.exhausted || soughtAccount) && foundNoGoods(timeline));
  // A page may ask for what need not exist, so a 404 counts only where the page complains.
  const complains = errorsSaidIn(timeline).length > 0;
  const causes = callsIn(timeline)
    .filter((call) => isUnserved(call) || (statusOf(call) ?? 0) >= 500 || (complains && hasNoRoute(call)))
    .filter((call) => (call.request.method === 'GET' ? hasNoGoods : wasJoiningAt(moves, call.request.t)));
  const failed =
    causes.find(({ request }) => ASKS_FOR_GOODS.test(pathOf(request.url))) ??
    causes.find(({ request }) => request.method !== 'GET') ??
    causes[0];
  if (!failed) return [];
  const message = `No way on was found, after ${describeExchange(failed)}.`;
  return [
    { kind: 'app-error/server-error', at: hasStandIns ? failed.request.t : missing.t, needsReview: true, message },
  ];
}

/** A development server answers 404 or 500 for a back end that was never started, as it does for one that is broken. */
export function doubtingBackEnd(sighting: Sighting, { timeline }: Evidence): Sighting {
  if (sighting.kind !== 'app-error/server-error') return sighting;
  const calls = callsIn(timeline);
  const isAllDown = calls.every(isDown) && calls.some(({ request }) => request.method === 'GET');
  const last = paymentsIn(timeline).at(-1);
  const doubt = (advice: string) => ({ ...sighting, message: `${sighting.message} ${advice}`, needsReview: true });
  if (isAllDown || (last && (hasNoRoute(last) || foundNoServer(last))))
    return doubt("Check that the shop's back end was running.");
  // What the shop's server asks of a provider is seen only in the sandbox.
  const isWatched = factsOf(timeline, 'ledger').length > 0 || factsOf(timeline, 'provider').length > 0;
  return !isWatched && startsPayment(sighting.message)
    ? doubt("Check that the shop's server could reach its payment provider, or use the sandbox.")
    : sighting;
}
