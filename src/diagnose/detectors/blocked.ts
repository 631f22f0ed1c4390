import type { Detector } from '../detector.js';
import { stallsBy } from '../stalls.js';
import { quote } from '../wording.js';

export const blocked: Detector = (evidence) =>
  stallsBy(evidence, 'covered').map(({ fact, name }) => ({
    kind: 'stuck/blocked',
    at: fact.t,
    control: fact.control,
    // A floating button may open the menu that holds the control.
    needsReview: fact.cover?.startsWith('<button'),
    message: `${quote(name)} cannot be clicked: ${fact.cover ?? 'another element'} is in the way and cannot be dismissed. Look for a layer or a style that was left behind.`,
  }));
