// What lies over what is a matter of styles, so a page that never got them is not blamed for it without a mark.
import { isForStyles } from '../model/styles.js';
import { factsOf, type Timeline } from '../model/timeline.js';
import type { Sighting } from './detector.js';

export function doubtingLayout(sighting: Sighting, timeline: Timeline): Sighting {
  if (!/^stuck\/(blocked|unseen-message)$/.test(sighting.kind)) return sighting;
  const failed = new Set(factsOf(timeline, 'request-failed').map(({ id }) => id));
  const lost = factsOf(timeline, 'request').find(({ id, url }) => failed.has(id) && isForStyles(url));
  if (!lost) return sighting;
  const message = `${sighting.message} The page's styles from ${new URL(lost.url).host} did not load, which may be why.`;
  return { ...sighting, message, needsReview: true };
}
