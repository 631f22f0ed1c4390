// Our own probes are never evidence: what the buyer typed or clicked in order to explore cannot be the page's fault.
import { factsOf, type Timeline } from '../model/timeline.js';
import type { Sighting } from './detector.js';

const TYPING_FACTS = new Set(['key', 'value', 'focus-refused']);

/** Leaves out what became of keys that were typed on a guess. */
export function withoutProbes(timeline: Timeline): Timeline {
  let isProbing = false;
  return timeline.filter((fact) => {
    if (fact.type === 'move' || fact.type === 'step') isProbing = fact.type === 'move' && fact.confidence === 'guess';
    return !(isProbing && TYPING_FACTS.has(fact.type));
  });
}

/** A page that hangs or breaks after a guess may be one that no buyer needs, so it is only shown to the reviewer. */
export function excusingProbes(sighting: Sighting, timeline: Timeline): Sighting {
  const isDoubted = sighting.kind.startsWith('app-error/') && sighting.needsReview;
  if (isDoubted || !/^(stuck|app-error)\//.test(sighting.kind)) return sighting;
  const move = factsOf(timeline, 'move').findLast(({ t, control }) => t <= sighting.at && control);
  const step = factsOf(timeline, 'step').findLast(({ t }) => t <= sighting.at);
  const isOfThisStep = move && (move.t >= (step?.t ?? 0) || step?.name === 'expect');
  if (!isOfThisStep || move.confidence !== 'guess') return sighting;
  return {
    ...sighting,
    kind: move.act === 'pay' ? 'missing-target/no-outcome' : 'missing-target/not-found',
    needsReview: true,
    message: `No way on was found, and “${move.control?.name}” was tried on a guess. ${sighting.message}`,
  };
}
