import { factsOf, type Timeline } from '../../model/timeline.js';
import { attemptAt } from '../attempts.js';
import type { Detector, Sighting } from '../detector.js';
import { actOn } from '../moves.js';
import { type Stall, stallsBy } from '../stalls.js';
import { quote } from '../wording.js';

const FEWEST_CHOICES = 2;

/** Plain buttons, such as days or cards, do not say whether one has to be chosen, or has been. */
function standsAmongChoices({ fact, name }: Stall, timeline: Timeline): boolean {
  const regions = factsOf(timeline, 'scene').findLast(({ t }) => t <= fact.t)?.regions ?? [];
  const own = regions.filter(({ controls }) => controls.some((control) => control.name === name));
  const around = own.length > 0 ? own : regions.filter(({ kind }) => kind !== 'header' && kind !== 'footer');
  const plain = around
    .flatMap(({ controls }) => controls)
    .filter(({ means, state = [] }) => !means && !state.includes('disabled') && !state.includes('behind'));
  return plain.length >= FEWEST_CHOICES;
}

/** Before the card, a step may ask for anything, in ways that the buyer does not see: a pin on a map, a slider. */
const endsEarlyStep = ({ name }: Stall, timeline: Timeline) =>
  actOn(factsOf(timeline, 'move'), name) === 'go-on' &&
  !factsOf(timeline, 'typing').some(({ control }) => control.field === 'card.number');

export const disabledControl: Detector = (evidence) =>
  stallsBy(evidence, 'disabled').map((stall): Sighting => {
    const { fact, name } = stall;
    const sighting = { kind: 'stuck/disabled-control', at: fact.t, control: fact.control } as const;
    if (attemptAt(evidence.attempts, fact.t))
      return {
        ...sighting,
        message: `${quote(name)} stays disabled after the first try at paying, so the buyer cannot try again. Enable it on every path, in a finally block.`,
      };
    return standsAmongChoices(stall, evidence.timeline)
      ? {
          ...sighting,
          needsReview: true,
          message: `${quote(name)} stays disabled, with nothing left to fill in. It may wait for one of the plain buttons beside it, which do not say whether they are chosen.`,
        }
      : {
          ...sighting,
          needsReview: endsEarlyStep(stall, evidence.timeline),
          message: `${quote(name)} stays disabled, with nothing left to fill in or wait for. Look at the condition that enables it.`,
        };
  });
