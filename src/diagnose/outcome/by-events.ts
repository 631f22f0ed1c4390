// How a payment went, by what happened, where the page has no words that are known.
import { isNotice } from '../../model/descriptions.js';
import { celebrates, lineWithOrderNumber, says } from '../../recognize/cues.js';
import type { Ending } from './by-words.js';
import { isRefusal, type Said } from './meaning.js';
import type { Answer, Signs } from './signs.js';

/** A dialog that only closes, or a return to the shelves or the empty cart, shows nothing new and so confirms nothing. */
export function confirmationByEvents(signs: Signs, { offersPay, cartEmptied }: Answer): Ending | undefined {
  const { lines, wasAccepted, wasCharged, isAtSuccessAddress } = signs;
  if (signs.isBroken || signs.wasRefused || !signs.hasMovedOn) return undefined;
  const fresh = lines.filter(({ age, role }) => (age === 'novel' || age === 'back') && role !== 'control');
  if (wasAccepted && isAtSuccessAddress && fresh.length > 0) return { outcome: 'success', messages: fresh };
  const novel = fresh.filter(({ age }) => age === 'novel');
  if (offersPay || novel.some(({ red, role }) => red && role === 'alert')) return undefined;
  const number = lineWithOrderNumber(novel);
  if (number) return { outcome: 'success', messages: [number] };
  const headlines = novel.filter((line) => line.role === 'heading' || isNotice(line));
  if (headlines.length === 0 || fresh.some(({ text }) => says('empty-cart', text))) return undefined;
  const isCheered = headlines.some(({ text }) => celebrates(text));
  const isBorneOut = wasCharged || isCheered || (cartEmptied && (wasAccepted || isAtSuccessAddress));
  return isBorneOut ? { outcome: 'success', messages: headlines, inferred: true } : undefined;
}

/** A bare "Pending" is the status of an order that was just listed, if the page has sent nothing that it could wait for. */
export function listedOrder(signs: Signs, answer: Answer): Ending | undefined {
  if (signs.wasSent || signs.expectsWait || answer.showsCode || !answer.cartEmptied) return undefined;
  const ending = confirmationByEvents(signs, answer);
  return ending && lineWithOrderNumber(ending.messages) && { ...ending, inferred: true };
}

/** What the form says against its values. A hint that was there before the first key says nothing about them. */
export const standingRefusalsIn = ({ lines }: Signs) => lines.filter((line) => isRefusal(line) && line.age !== 'hint');

/** Puts into words what the page shows only by the state of a control. */
export const inOurWords = (text: string): Said[] => [{ text, role: 'field' }];

/** By a message that was there before Pay. An old decline answers this press only if the page did something. */
export function standingEnding(signs: Signs, { marked }: Answer): Ending | undefined {
  const hasWorked = signs.wasSent || signs.messages.some(({ meaning }) => meaning === 'busy');
  const declines = signs.lines.filter(
    (line) => line.meaning === 'declined' && (isNotice(line) || (line.role === 'text' && line.strong)),
  );
  if (hasWorked && declines.length > 0) return { outcome: 'declined', messages: declines };
  const errors = signs.lines.filter((line) => line.meaning === 'error' && isNotice(line) && line.age !== 'hint');
  if (signs.wasRefused && errors.length > 0) return { outcome: 'error', messages: errors };
  const refusals = standingRefusalsIn(signs);
  if (refusals.length > 0) return { outcome: 'invalid', messages: refusals };
  return marked && { outcome: 'invalid', messages: inOurWords(`${marked.name} is marked as invalid`) };
}
