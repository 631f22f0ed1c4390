// Errors of the page's that may explain a run's end, and may not. Each is marked for review.
import { factsOf, type Timeline } from '../model/timeline.js';
import { says } from '../recognize/cues.js';
import type { Evidence, Sighting } from './detector.js';
import { exceptionsIn } from './exceptions.js';
import { foundNoGoods } from './moves.js';
import { quote } from './wording.js';

export const errorsSaidIn = (timeline: Timeline) =>
  factsOf(timeline, 'message').filter(({ meaning, text }) => meaning === 'error' && !says('no-such-page', text));

/** No way on was found, and an error stood from the start, or came twice with an exception. It may not be the cause. */
export function brokenOnTheWay({ timeline }: Evidence): Sighting[] {
  const missing = factsOf(timeline, 'missing').at(-1);
  const moves = factsOf(timeline, 'move');
  if (!missing || moves.some(({ stage }) => stage === 'checkout')) return [];
  const errors = errorsSaidIn(timeline);
  const thrownWith = ({ t }: { t: number }) =>
    exceptionsIn(timeline).find((error) => error.t <= t && error.t >= (moves.findLast((move) => move.t <= t)?.t ?? 0));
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
