import { factsOf } from '../../model/timeline.js';
import type { Detector } from '../detector.js';
import { actOn } from '../moves.js';
import { type Stall, stallsBy } from '../stalls.js';
import { quote } from '../wording.js';

function advice({ fact, trouble }: Stall): string {
  if (fact.hiddenInvalid) return `The hidden field ${quote(fact.hiddenInvalid)} fails validation and blocks the form.`;
  if (trouble) return `${trouble}, and the buyer is not told.`;
  return 'Check that it has a handler, and that the handler ends in something the buyer can see.';
}

export const deadClick: Detector = (evidence) =>
  stallsBy(evidence, 'nothing').map((stall) => ({
    kind: 'stuck/dead-click',
    at: stall.fact.t,
    control: stall.fact.control,
    // An Add may wait in silence for a size or a login that the buyer overlooked, and a cart for its first goods.
    needsReview: /^(add|click)$/.test(actOn(factsOf(evidence.timeline, 'move'), stall.name) ?? ''),
    message: `Pressing ${quote(stall.name)} left the page as it was. ${advice(stall)}`,
  }));
