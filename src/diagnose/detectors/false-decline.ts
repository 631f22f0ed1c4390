import { factsOf } from '../../model/timeline.js';
import { blamesOnlyOrder } from '../../recognize/messages.js';
import { type Attempt, wasExpected } from '../attempts.js';
import type { Detector, Sighting } from '../detector.js';
import { describeExchange, hasFailed, isServerError, statusOf } from '../requests.js';
import { quote } from '../wording.js';

const PAYMENT_REQUIRED = 402;

export function isFalseDecline(attempt: Attempt): boolean {
  const { pay, outcome, charges, payments } = attempt;
  const isGoodCard = pay.card === 'valid' || pay.card === 'challenged';
  const isRefused =
    outcome?.outcome === 'declined' || (outcome?.outcome === 'invalid' && /^card/.test(outcome.about ?? ''));
  return isGoodCard && isRefused && charges.length === 0 && !payments.some(isServerError);
}

/** Why the page's refusal is its own, where a sandbox shows that the provider refused nothing. */
function ownRefusal({ facts, ledger, payments }: Attempt): string | undefined {
  const wasRefused = factsOf(facts, 'provider').some(({ activity }) =>
    activity.kind === 'call'
      ? activity.refusal?.of === 'payment'
      : activity.kind === 'object' && /^(failed|requires_action)$/.test(activity.status ?? ''),
  );
  if (!ledger?.ofSandbox || wasRefused) return undefined;
  const failed = payments.find(hasFailed);
  return `The provider declined no card${failed ? `: ${describeExchange(failed)}` : ''}.`;
}

/** A shop that cannot take any card also "declines" the one that should be declined. */
function unaskedDecline(attempt: Attempt): Sighting[] {
  const { pay, outcome, settled, lostAnswer, charges } = attempt;
  const reason = ownRefusal(attempt);
  if (!reason || outcome?.outcome !== 'declined' || !settled || lostAnswer || charges.length > 0) return [];
  return [
    {
      kind: 'app-error/no-handover',
      at: outcome.t,
      stepAt: pay.since,
      control: pay.control,
      message: `The page said ${quote(outcome.text)} before the card had been tried. ${reason}`,
    },
  ];
}

/** Pay was to lead to the provider's own card form, and its failure was taken for the decline that the flow wanted. */
const failedBeforeCard = (attempt: Attempt) =>
  !attempt.pay.card &&
  wasExpected(attempt) &&
  attempt.payments.some(hasFailed) &&
  factsOf(attempt.facts, 'provider').every(({ provider }) => provider === 'stripe');

export const falseDecline: Detector = ({ attempts }) =>
  attempts.flatMap((attempt, index): Sighting | Sighting[] => {
    const { pay, outcome } = attempt;
    if (pay.card === 'declined' || failedBeforeCard(attempt)) return unaskedDecline(attempt);
    if (!outcome || !attempt.settled || attempt.lostAnswer || wasExpected(attempt) || !isFalseDecline(attempt))
      return [];
    const isRetry = attempts.slice(0, index).some((earlier) => earlier.outcome?.outcome === 'declined');
    const advice = isRetry
      ? "Check that a retry does not send the first card's token again."
      : 'Look at how the card and its expiry are checked.';
    const place = { at: outcome.t, stepAt: pay.since, control: pay.control };
    const isVague = !isRetry && !attempt.ledger && blamesOnlyOrder(outcome.text);
    const sent = attempt.payments.at(-1);
    if (isVague && sent && statusOf(sent) !== PAYMENT_REQUIRED) {
      const message = `The purchase ended with ${quote(outcome.text)}, after ${describeExchange(sent)}. The page does not say that the card was refused.`;
      return { ...place, kind: 'app-error/server-error', needsReview: true, message };
    }
    return {
      ...place,
      kind: 'false-decline/good-card',
      needsReview: isVague && !sent,
      message: `A good card was refused with ${quote(outcome.text)}. ${ownRefusal(attempt) ?? advice}`,
    };
  });
