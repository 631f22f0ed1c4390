// Gathers from the timeline the signs of how a payment went.
import { keyOfText } from '../../model/descriptions.js';
import { type FactOf, factsOf, type Timeline } from '../../model/timeline.js';
import { turnsToSuccess } from '../../recognize/cues.js';
import { exceptionSince } from '../exceptions.js';
import { type Exchange, hasFailed, isServerError, paymentsIn } from '../requests.js';
import { meaningOf, type Said, withMeaning } from './meaning.js';

export type Answer = FactOf<'answer'>;
export type AnswerLine = Answer['lines'][number] & Said;

export interface Signs {
  /** What has appeared since Pay, and when. */
  messages: (Said & { t: number })[];
  lines: AnswerLine[];
  /** The keys of the texts that are shown now. */
  visible: ReadonlySet<string>;
  card: string | undefined;
  isAtSuccessAddress: boolean;
  /** Pay has gone, or the address has turned to one that sounds like success. */
  hasMovedOn: boolean;
  expectsWait: boolean;
  wasSent: boolean;
  /** Every payment request succeeded, and there was one. */
  wasAccepted: boolean;
  /** The last payment request failed. */
  wasRefused: boolean;
  /** When it ended. */
  answeredAt: number | undefined;
  /** Of a double click's requests, one failed and one succeeded. */
  wasRepeated: boolean;
  /** The ledger has gained a charge or a hold. */
  wasCharged: boolean;
  /** A server error or an exception. */
  isBroken: boolean;
}

/** A message as it is read. Version 1 kept no role, and only messages that stood out. */
export const meaningOfMessage = (fact: FactOf<'message'>) =>
  meaningOf(fact.role ? (fact as typeof fact & Pick<Said, 'role'>) : { ...fact, role: 'alert' });

/** By `--loopback-only`. That is no failure of the shop, but the order has not arrived either. */
const wasKeptIn = ({ end }: Exchange) => end?.type === 'request-failed' && end.reason.includes('BLOCKED_BY_CLIENT');

/** `timeline` ends where the answer was read. */
export function signsOf(timeline: Timeline, answer: Answer): Signs {
  const facts = timeline.filter(({ t }) => t >= answer.since);
  const payments = paymentsIn(facts);
  const accepted = payments.filter((payment) => payment.end && !hasFailed(payment));
  const last = payments.at(-1);
  const isAtSuccessAddress = turnsToSuccess(answer.before.url, answer.url);
  const known = factsOf(timeline, 'ledger').findLast(({ t }) => t < answer.since)?.charges.length ?? 0;
  const messages = factsOf(facts, 'message').map((fact) => ({
    text: fact.text,
    role: fact.role ?? 'alert',
    red: fact.red,
    t: fact.shownAt ?? fact.t,
    ...meaningOfMessage(fact),
  }));
  const visible = new Set(answer.lines.filter(({ gone }) => !gone).map(keyOfText));
  const hasMovedOn = !answer.showsPressed || isAtSuccessAddress;
  // The page said "Paid" before it sent the order, and when that failed it showed its form again, or a spinner.
  const isTakenBack = (message: Signs['messages'][number]) =>
    message.meaning === 'success' &&
    last !== undefined &&
    payments.every((payment) => hasFailed(payment) || wasKeptIn(payment)) &&
    message.t < last.request.t &&
    (!hasMovedOn || answer.busy !== undefined) &&
    !visible.has(keyOfText(message));
  // A guard against an empty cart may replace the confirmation as soon as it is drawn.
  const unread = new Set(answer.lines.filter(({ fleeting }) => fleeting).map(keyOfText));
  const wasOnlyGlimpsed = (message: Said) => message.meaning === 'success' && unread.has(keyOfText(message));
  return {
    messages: messages.filter((each) => each.t >= answer.since && !isTakenBack(each) && !wasOnlyGlimpsed(each)),
    lines: answer.lines.filter(({ fleeting }) => !fleeting).map(withMeaning),
    visible,
    card: answer.card,
    isAtSuccessAddress,
    hasMovedOn,
    expectsWait: answer.expectsWait ?? false,
    wasSent: payments.length > 0,
    wasAccepted: payments.length > 0 && accepted.length === payments.length,
    wasRefused: last !== undefined && hasFailed(last),
    answeredAt: last?.end?.t,
    wasRepeated:
      payments.some(hasFailed) && accepted.length > 0 && factsOf(facts, 'click').some(({ clicks }) => clicks > 1),
    wasCharged: (factsOf(facts, 'ledger').at(-1)?.charges.length ?? 0) > known,
    isBroken: payments.some(isServerError) || exceptionSince(timeline, answer.since, answer.t) !== undefined,
  };
}
