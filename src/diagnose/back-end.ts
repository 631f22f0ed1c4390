// A shop's own server that is down, or was never started. Each sighting is marked for review.
import { factsOf, type Timeline } from '../model/timeline.js';
import { startsPayment } from '../recognize/third-parties.js';
import type { Evidence, Sighting } from './detector.js';
import { errorsSaidIn } from './doubtful-errors.js';
import { foundNoGoods, isJoining, wasJoiningAt } from './moves.js';
import {
  describeExchange,
  type Exchange,
  exchangesIn,
  gotPageForData,
  hasNoRoute,
  isDown,
  paymentsIn,
  statusOf,
} from './requests.js';
import { isTurnedAway } from './stalls.js';
import { pathOf } from './wording.js';

const callsIn = (timeline: Timeline) =>
  exchangesIn(timeline).filter(({ request, end }) => end && /^(fetch|xhr)$/.test(request.resource));
const foundNoServer = ({ end }: Exchange) =>
  end?.type === 'request-failed' && end.reason.includes('CONNECTION_REFUSED');

const isUnserved = (call: Exchange) => foundNoServer(call) || gotPageForData(call);

function everyAddIsDead(timeline: Timeline): boolean {
  const moves = factsOf(timeline, 'move');
  const adds = moves.filter(({ act }) => act === 'add');
  const ignored = factsOf(timeline, 'setback').filter(({ t }) => moves.findLast((move) => move.t <= t)?.act === 'add');
  return adds.length > 0 && ignored.length >= adds.length;
}

/** Beside the goods, a page asks for its banners, its settings and who is logged in. */
const ASKS_FOR_GOODS = /produ[ckt]|items?\b|catalog|menu|goods/i;

/** No way on was found, after the server had failed a request for goods or for an account. */
export function failedOnTheWay({ timeline, attempts }: Evidence): Sighting[] {
  const missing = factsOf(timeline, 'missing').at(-1);
  const moves = factsOf(timeline, 'move');
  if (!missing || attempts.length > 0) return [];
  const calls = callsIn(timeline);
  // While every call to its server fails, a page may fill its shelves with stand-ins that cannot be bought.
  const hasStandIns = missing.exhausted && calls.every(isDown) && (everyAddIsDead(timeline) || isTurnedAway(timeline));
  // An account that the buyer sought for want of goods is not what stood in the way.
  const hasNoGoods = hasStandIns || ((missing.exhausted || moves.some(isJoining)) && foundNoGoods(timeline));
  // A page may ask for what need not exist, so a 404 counts only where the page complains.
  const complains = errorsSaidIn(timeline).length > 0;
  const causes = calls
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
