// Puts values into fields, remembers them, and checks that they stay.

import { dependsOn } from '../../diagnose/value-changes.js';
import { digitsOf } from '../../model/cards.js';
import { pickNatively } from '../act/choose.js';
import { leaveField } from '../act/click.js';
import { secretOf, typeInto } from '../act/type.js';
import { Halt, type Session, stopIfFailed } from '../session.js';
import type { Field } from '../view.js';
import { nameOfCard } from './buyer.js';
import { ANY_NUMBER } from './candidates.js';
import { holdsSame, overlay } from './values.js';

const PICKERS = /^(date|month|week|time|datetime-local|color|range)$/;
/** Fields that a page rightly empties once they have served. */
const PASSING = /^(coupon|search|newsletter|password|quantity)$/;

function recordValue({ recording }: Session, field: Field, when: 'typed' | 'later', typed: string, held: string): void {
  const isEmpty = !/[\p{L}\p{N}•*]/u.test(held);
  const match = holdsSame(field.field, typed, held) ? 'same' : isEmpty ? 'empty' : 'different';
  const shown = secretOf(field) ? {} : { value: held, typed };
  recording.add({ type: 'value', control: field.ref, when, match, length: held.length, ...shown });
}

/** Checks every value of the form in hand. Resolves to the fields that lost theirs for a good reason. */
export async function checkValues(session: Session, except?: Field): Promise<Field[]> {
  const { entries, observer } = session;
  const live = [...entries.typed.values()].filter(
    ({ field }) => field.uid !== except?.uid && field.uid.startsWith(`${observer.frames.documentOf(field.frame)}:`),
  );
  const lost: Field[] = [];
  for (const frame of new Set(live.map(({ field }) => field.frame))) {
    const own = live.filter(({ field }) => field.frame === frame);
    const states = await observer.frames.ask(
      frame,
      'states',
      own.map(({ field }) => field.id),
    );
    for (const [index, { field, value }] of own.entries()) {
      const { id, value: held } = states?.[index] ?? {};
      // A dialog that is opened again draws the field anew, and the buyer may have typed into that one.
      if (id !== field.id && [except, ...own.map((other) => other.field)].some((other) => other?.id === id)) continue;
      if (held === undefined || holdsSame(field.field, value, held)) continue;
      recordValue(session, field, 'later', value, held);
      entries.typed.delete(field.uid);
      // A value that the page put there itself, such as the city for a postcode, is left alone.
      if (!held) session.purchase?.reopen(field);
      lost.push(field);
    }
  }
  if (lost[0]) {
    session.focus = lost[0];
    stopIfFailed(session);
  }
  return lost;
}

/** What leaving a postcode does to the city is seen before the next field is typed, so that it is not put down to that. */
async function leaveCause(session: Session): Promise<void> {
  const typed = [...session.entries.typed.values()].map(({ field }) => field.field);
  if (!typed.some((field) => dependsOn(field, typed.at(-1)))) return;
  await leaveField(session);
  await checkValues(session);
}

export interface Entry {
  value: string;
  /** The whole, where the value is one box's share of it. */
  whole?: string;
  /** A default may be cut or reshaped by the page's mask; the flow's own value may not. */
  isDefault?: boolean;
}

/** A mask for a shorter number or postcode keeps some of the digits, in order. */
function isCutByMask({ field }: Field, typed: string, held: string): boolean {
  const kept = digitsOf(held);
  if (!field) return kept !== '' && digitsOf(typed).startsWith(kept);
  const isShaped = field === 'phone' || field === 'address.postalCode';
  return (
    isShaped && kept.length >= typed.length / 2 && kept.includes(digitsOf(typed).slice(0, Math.ceil(typed.length / 2)))
  );
}

/** False when the field had gone. */
export async function enter(
  session: Session,
  field: Field,
  { value, whole = value, isDefault }: Entry,
): Promise<boolean> {
  const { entries, buyer, recording } = session;
  entries.typed.delete(field.uid);
  if (field.field?.startsWith('card.')) buyer.card = overlay(buyer.card, { [field.field]: whole });
  if (field.field === 'card.number') recording.redactor.learn('card', whole);
  if (PICKERS.test(field.description.type)) await pickNatively(session, field, value, value);
  if (PICKERS.test(field.description.type) || (!value && !field.value)) return true;

  await leaveCause(session);
  const card = field.field === 'card.number' ? nameOfCard({ 'card.number': whole }) : undefined;
  const fits = (held: string) => holdsSame(field.field, value, held);
  const typed = await typeInto(session, field, value, { card, fits });
  if (!typed) return false;
  if (!typed.whole) throw new Halt();
  if (typed.held === undefined || !value) return true;
  // Nothing told what the field is for, so it may be right to refuse a word.
  if (isDefault && !field.field && /\p{L}/u.test(value) && !/\p{L}/u.test(typed.held)) {
    recording.add({ type: 'adapted', control: field.ref, reason: 'The field takes no letters.' });
    return enter(session, field, { value: ANY_NUMBER, isDefault });
  }
  const limit = Number(field.description.attributes.maxlength);
  const isAtLimit = !field.field?.startsWith('card.') && typed.held.length === limit && value.startsWith(typed.held);
  const isAdapted = !fits(typed.held) && (isAtLimit || (isDefault && isCutByMask(field, value, typed.held)));
  if (isAdapted) recording.add({ type: 'adapted', control: field.ref, reason: 'The field takes a shorter value.' });
  const kept = isAdapted ? typed.held : value;
  recordValue(session, field, 'typed', kept, typed.held);
  if (!holdsSame(field.field, kept, typed.held)) {
    stopIfFailed(session);
    throw new Halt();
  }
  if (!PASSING.test(field.purpose ?? '')) entries.typed.set(field.uid, { field, value: kept });
  await checkValues(session, field);
  return true;
}
