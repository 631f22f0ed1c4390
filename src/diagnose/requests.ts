// Which requests an action set off, and how they ended.
import { type FactOf, factsOf, type Timeline } from '../model/timeline.js';
import { canChangeState, isAnalytics } from '../recognize/requests.js';
import { pathOf } from './wording.js';

export interface Exchange {
  request: FactOf<'request'>;
  /** Absent while the request is under way. */
  end?: FactOf<'response'> | FactOf<'request-failed'>;
}

/** The requests begun in these facts, but for analytics and the page's background work. */
export function exchangesIn(facts: Timeline): Exchange[] {
  const ends = new Map(
    [...factsOf(facts, 'request-failed'), ...factsOf(facts, 'response')].map((end) => [end.id, end]),
  );
  return factsOf(facts, 'request')
    .map((request) => ({ request, end: ends.get(request.id) }))
    .filter(({ request, end }) => !end?.background && !isAnalytics(request));
}

export const paymentsIn = (facts: Timeline) => exchangesIn(facts).filter(({ request }) => canChangeState(request));

export const statusOf = ({ end }: Exchange) => (end?.type === 'response' ? end.status : undefined);

/** A request that the page itself gave up, as by navigating away, may well have reached the server. */
export function hasFailed(exchange: Exchange): boolean {
  const { end } = exchange;
  if (end?.type === 'request-failed') return !end.dropped && !/ABORTED|BLOCKED_BY_CLIENT|cancel/i.test(end.reason);
  return (statusOf(exchange) ?? 0) >= 400;
}

export const isServerError = (exchange: Exchange) => hasFailed(exchange) && (statusOf(exchange) ?? 500) >= 500;

export const hasNoRoute = (exchange: Exchange) => statusOf(exchange) === 404 || statusOf(exchange) === 405;

/** A server of static files answers every unknown address with the app's own page. */
export const gotPageForData = ({ request, end }: Exchange) =>
  end?.type === 'response' && end.status === 200 && end.html === true && /\b(api|json)\b/.test(pathOf(request.url));

export const isDown = (exchange: Exchange) => isServerError(exchange) || gotPageForData(exchange);

export function describeExchange(exchange: Exchange): string {
  const { request, end } = exchange;
  const name = `${request.method} ${pathOf(request.url)}`;
  if (!end) return name;
  if (gotPageForData(exchange)) return `${name} answered with a page in place of data`;
  return end.type === 'response' ? `${name} answered ${end.status}` : `${name} failed (${end.reason})`;
}
