import { type FactOf, factsOf, type Timeline } from '../model/timeline.js';
import { says } from '../recognize/cues.js';

/** The numbers that the cart's button showed, and when. */
export const cartCountsIn = (timeline: Timeline) =>
  factsOf(timeline, 'scene').flatMap(({ t, regions }) =>
    regions
      .flatMap(({ controls }) => controls)
      .filter(({ name, means }) => means === 'cart' && /[1-9]/.test(name))
      .map(({ name }) => ({ t, count: Number(/\d+/.exec(name)?.[0]) })),
  );

export const saysCartIsEmpty = ({ regions }: FactOf<'scene'>) =>
  regions.some(({ lines }) => lines.some(({ text }) => says('empty-cart', text)));
