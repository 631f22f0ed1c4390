import { type FactOf, factsOf, type Timeline } from '../model/timeline.js';
import { missesOnlyStyles } from '../recognize/third-parties.js';

export const exceptionsIn = (timeline: Timeline) =>
  factsOf(timeline, 'error').filter(({ source, message }) => source === 'exception' && !missesOnlyStyles(message));

/** An exception that the action set off. One that was thrown before it too is the page's background noise. */
export function exceptionSince(timeline: Timeline, since: number, until: number): FactOf<'error'> | undefined {
  const exceptions = exceptionsIn(timeline);
  const old = new Set(exceptions.filter(({ t }) => t < since).map(({ message }) => message));
  return exceptions.find(({ t, background, message }) => t <= until && !background && !old.has(message));
}
