import { factsOf } from '../../model/timeline.js';
import type { Money } from '../../recognize/money-text.js';
import { moneyIn, rowsIn } from '../../recognize/order/rows.js';
import { totalBefore } from '../attempts.js';
import type { Detector } from '../detector.js';
import { addsThatLeftCount, bypassedSetbacks } from '../setbacks.js';
import { quote } from '../wording.js';

export const otherCard: Detector = ({ timeline }) =>
  factsOf(timeline, 'card-shown')
    .filter(({ matches }) => !matches)
    .map(({ t, lastFour }) => ({
      kind: 'warning/other-card',
      at: t,
      needsReview: true,
      message: `The confirmation names a card ending in ${lastFour}, which is not the card that was typed.`,
    }));

const MOST_WORDS_OF_TOTAL = 6;

export const otherTotal: Detector = ({ timeline, attempts }) =>
  attempts.flatMap((attempt) => {
    const agreed = totalBefore(timeline, attempt);
    const shown = factsOf(attempt.facts, 'total').find(({ confirmation }) => confirmation);
    if (!agreed || !shown || Number(agreed.amount) === Number(shown.amount)) return [];
    const lines = factsOf(attempt.facts, 'bill').find(({ moment }) => moment === 'confirmation')?.lines ?? [];
    // A list of orders has the totals of earlier ones too, and on the shelves "Total" is part of a product's name.
    const totals = rowsIn(lines).flatMap(({ kind, amounts }) => (kind === 'total' ? amounts : []));
    const isAmongOthers = totals.length > 1 && totals.some(({ amount }) => Number(amount) === Number(agreed.amount));
    if (isAmongOthers || shown.text.split(/\s+/).length > MOST_WORDS_OF_TOTAL) return [];
    return {
      kind: 'warning/other-total',
      at: shown.t,
      needsReview: true,
      message: `The confirmation shows ${quote(shown.text)}, but the buyer agreed to ${quote(agreed.text)}.`,
    };
  });

/** A deposit or an exchange rate may explain it. */
export const otherSumOnPay: Detector = ({ timeline, attempts }) =>
  attempts.flatMap((attempt) => {
    const { control, since } = attempt.pay;
    const agreed = totalBefore(timeline, attempt);
    const stated = moneyIn(control.name).filter(({ currencies }) => currencies.length > 0);
    if (!agreed || stated.length === 0) return [];
    // A button may round.
    const isStated = ({ amount }: Money) => stated.some((each) => Math.abs(Number(each.amount) - Number(amount)) < 1);
    if ([agreed, ...(agreed.others ?? [])].some(isStated)) return [];
    return {
      kind: 'warning/other-total',
      at: since,
      control,
      needsReview: true,
      message: `The button says ${quote(control.name)}, but the summary ${quote(agreed.text)}.`,
    };
  });

export const ambiguous: Detector = ({ timeline }) =>
  factsOf(timeline, 'doubt')
    .filter(
      (doubt, index, all) =>
        all.findIndex(
          ({ wanted, candidates }) => wanted === doubt.wanted && candidates.join() === doubt.candidates.join(),
        ) === index,
    )
    .map(({ t, wanted, candidates }) => ({
      kind: 'warning/ambiguous',
      at: t,
      needsReview: true,
      message: `${candidates.length} controls fit ${wanted} equally (${candidates.map(quote).join(', ')}); the first was used. A flow can name one with an explicit target.`,
    }));

export const deadControl: Detector = ({ timeline }) =>
  bypassedSetbacks(timeline).map(({ t, control, waitingFor }) => ({
    kind: 'warning/dead-control',
    at: t,
    control,
    message: `${quote(control?.name ?? '')} ${waitingFor === 'uncovered' ? 'could not be reached' : 'did nothing when pressed'}, but the buyer got on all the same.`,
  }));

/** A count of lines stays as it is when the cart already has the product, so this is for review. */
export const addOfNoEffect: Detector = ({ timeline }) =>
  addsThatLeftCount(timeline)
    .slice(0, 1)
    .map(({ setback: { t, control }, count }) => ({
      kind: 'warning/dead-control',
      at: t,
      control,
      needsReview: true,
      message: `${quote(control?.name ?? '')} did nothing when pressed: the cart's count stayed at ${count}, and the buyer went on with what it held.`,
    }));

export const unwordedConfirmation: Detector = ({ timeline }) =>
  factsOf(timeline, 'outcome')
    .filter(({ inferred }) => inferred)
    .map(({ t, text }) => ({
      kind: 'warning/unworded-confirmation',
      at: t,
      needsReview: true,
      message: `The page says only ${quote(text)}. It was taken for a confirmation by what happened with it.`,
    }));
