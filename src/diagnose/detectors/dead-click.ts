import { factsOf, type Timeline } from '../../model/timeline.js';
import { leadsToLogin } from '../../recognize/actions.js';
import type { Detector } from '../detector.js';
import { actOn } from '../moves.js';
import { type Stall, stallsBy } from '../stalls.js';
import { quote } from '../wording.js';

function advice({ fact, trouble }: Stall): string {
  if (fact.hiddenInvalid) return `The hidden field ${quote(fact.hiddenInvalid)} fails validation and blocks the form.`;
  if (trouble) return `${trouble}, and the buyer is not told.`;
  return 'Check that it has a handler, and that the handler ends in something the buyer can see.';
}

/** The address that an earlier press of the button moved to, leaving the very same button on the page. */
function addressMovedTo({ fact: { control, since } }: Stall, timeline: Timeline): string | undefined {
  const [before, last] = factsOf(timeline, 'navigation')
    .filter(({ top, t }) => top && t < since)
    .slice(-2);
  const pressed = last && factsOf(timeline, 'click').findLast(({ t }) => t <= last.t)?.control;
  const isSame = pressed?.node !== undefined && pressed.node === control?.node && pressed.stream === control.stream;
  return isSame && last && last.url !== before?.url ? last.url.replace(/^\w+:\/\/[^/]+/, '') : undefined;
}

function describe(stall: Stall, address: string | undefined): string {
  const pressing = `Pressing ${quote(stall.name)}`;
  if (stall.alert) return `${pressing} only brought the message ${quote(stall.alert)}.`;
  if (address)
    return `${pressing} changed the address to ${address}, but left the page as it was. Check that the page follows its address.`;
  return `${pressing} left the page as it was. ${advice(stall)}`;
}

export const deadClick: Detector = (evidence) =>
  stallsBy(evidence, 'nothing').map((stall) => {
    const address = addressMovedTo(stall, evidence.timeline);
    // An Add may wait in silence for a size or a login that the buyer overlooked, and a cart for its first goods.
    const mayWait = /^(add|click)$/.test(actOn(factsOf(evidence.timeline, 'move'), stall.name) ?? '');
    // The page may have asked for something in a way that the buyer did not understand.
    const mayAsk = stall.alert !== undefined || (address !== undefined && leadsToLogin(address));
    return {
      kind: 'stuck/dead-click',
      at: stall.fact.t,
      control: stall.fact.control,
      needsReview: mayWait || mayAsk,
      message: describe(stall, address),
    };
  });
