// A seat on a map, a day in a calendar, a time, an amount to give: plain buttons, of which one has to be picked.
import type { Action } from '../../model/scene.js';
import { SLOT_KINDS, type SlotKind, slotKindOf } from '../../recognize/choices.js';
import { says } from '../../recognize/cues.js';
import type { Move } from '../move.js';
import { answerPrompts } from '../prompts.js';
import { showsSomethingToPay } from '../scene/goods.js';
import { keyOfScene } from '../scene/key.js';
import {
  all,
  inBody,
  inFront,
  isEnabled,
  isFaint,
  isLink,
  isSelected,
  isUnknown,
  isWordless,
  not,
  saying,
} from '../scene/traits.js';
import { firstOf, lastTurnOf, onceOnly, type Remedy, type Situation, type Tactic, turnsOfVisit } from '../situation.js';

const move = onceOnly('pick-slot');
/** Fewer bare numbers than this are pages or sizes. */
const LEAST: Record<SlotKind, number> = { day: 2, number: 8, time: 1, seat: 4, amount: 2 };
/** Fewer blank squares in rows than this are a carousel's dots, or colours. */
const LEAST_BLANK_SEATS = 20;
/** A stay takes two days, and a seat may be taken without saying so. */
const PICKS: Record<SlotKind, number> = { day: 1, number: 2, time: 1, seat: 2, amount: 1 };
const SHORTEST_MONTH = 28;

const visitOf = (situation: Situation) => situation.turns.length - turnsOfVisit(situation).length;
const isFree = ({ description: { text, label, hints } }: Action) =>
  !says('unavailable', `${text} ${label}`) && !says('unavailable', hints.replace(/\S*:\S*/g, ''));

function pick(situation: Situation, kind: SlotKind, offered: Action[], round: number): Move | undefined {
  const blanks =
    kind === 'seat'
      ? offered.filter(all(isWordless, isUnknown, ({ row, description }) => row !== undefined && !description.text))
      : [];
  const slots =
    blanks.length >= LEAST_BLANK_SEATS ? blanks : offered.filter(({ description }) => slotKindOf(description) === kind);
  if (slots.length < LEAST[kind] || round >= PICKS[kind] || (round === 0 && slots.some(isSelected))) return undefined;
  const free = slots.filter(all(isEnabled, isFree, not(isSelected)));
  // The end of a calendar lies in the future.
  const control = kind === 'number' ? (free.at(round - PICKS.number) ?? free[0]) : free[round];
  const reason = `The page offers a choice of ${kind === 'number' ? 'day or seat' : kind}, and may need one.`;
  const key = `${visitOf(situation)} ${kind} ${round}`;
  return control && move(situation, 'guess', reason, { act: 'click', control, key });
}

/** A stay's first and last day may each have a calendar. Picks so far went to the last one. */
function pickInEachCalendar(situation: Situation, offered: Action[]): Move | undefined {
  const isDay = ({ description }: Action) => slotKindOf(description) === 'number';
  const runs: Action[][] = [[]];
  for (const action of offered) {
    if (isDay(action)) runs.at(-1)?.push(action);
    else runs.push([]);
  }
  const [first, second] = runs.filter(({ length }) => length >= SHORTEST_MONTH).map((days) => days.filter(isEnabled));
  const reason = 'The page has two calendars, and may need a day in each.';
  return firstOf(second ? [first?.at(-PICKS.number), second.at(-1)] : [], (control) =>
    control && !isSelected(control)
      ? move(situation, 'guess', reason, { act: 'click', control, key: `${visitOf(situation)} calendar ${control.id}` })
      : undefined,
  );
}

const offeredIn = ({ scene }: Situation) => scene.actions.filter(all(inBody, inFront, not(isLink), not(isFaint)));

export const pickSlot: Tactic = (situation) => {
  const offered = offeredIn(situation);
  const here = keyOfScene(situation.whole);
  const isRepeat = turnsOfVisit(situation).some(
    (turn) => turn.move.tactic === 'pick-slot' && keyOfScene(turn.scene) === here,
  );
  const plain = firstOf(isRepeat ? [0, 1] : [0], (round) =>
    firstOf(SLOT_KINDS, (kind) => pick(situation, kind, offered, round)),
  );
  return plain ?? (isRepeat ? pickInEachCalendar(situation, offered) : undefined);
};

const APPOINTMENT: SlotKind[] = ['day', 'time'];

/** A booking may let the buyer go on without them, and object only at Pay, when their page lies behind. */
export const pickAppointment: Tactic = (situation) => {
  const offered = offeredIn(situation);
  const offers = (kind: SlotKind) => offered.some(({ description }) => slotKindOf(description) === kind);
  if (!showsSomethingToPay(situation.scene) || !APPOINTMENT.every(offers)) return undefined;
  return firstOf(APPOINTMENT, (kind) => pick(situation, kind, offered, 0));
};

export const pickMissingSlot: Remedy = (situation) => pickSlot(situation);

/** What was chosen from the cards may next ask for its day. */
export const pickDay: Tactic = (situation) =>
  lastTurnOf(situation)?.move.tactic === 'open-product' ? answerPrompts(situation, saying('day')) : undefined;
