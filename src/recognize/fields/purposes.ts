// Controls that are not the buyer's fields, however much they look like them.
import type { ControlDescription } from '../../model/descriptions.js';
import { isFieldName } from '../../model/fields.js';
import type { Purpose } from '../../model/meanings.js';
import { normalize, normalizeIdentifier } from '../phrases.js';
import type { Guess } from './guess.js';
import { conceptsIn } from './words.js';

export interface Verdict {
  purpose: Purpose;
  reason: string;
}

/** Marketing comes first: "I agree to receive offers" is no term of sale. */
const BOX_PURPOSES = ['same-address', 'marketing', 'newsletter', 'terms'] as const;
/** "I accept the terms, and may receive order updates" must still be ticked. */
const BINDING = /\b(terms|conditions|tos|agb|cgv)\b/;

export function purposeOfBox({ label, nearbyText, attributes }: ControlDescription): Verdict | undefined {
  const identifier = `${attributes.name ?? ''} ${attributes.id ?? ''}`.trim();
  for (const [text, words] of [
    [label || nearbyText, normalize(label || nearbyText)],
    [identifier, normalizeIdentifier(identifier)],
  ] as const) {
    const concepts = conceptsIn(words);
    const found = BINDING.test(words) ? 'terms' : BOX_PURPOSES.find((purpose) => concepts.includes(purpose));
    if (found) return { purpose: found === 'newsletter' ? 'marketing' : found, reason: `it says "${text}"` };
  }
  return undefined;
}

export const asksToAgree = (text: string) => conceptsIn(normalize(text)).includes('terms');

/** A trap for robots, or the spare inputs that a payment frame keeps to catch autofill and focus. */
export function purposeOfTrap(guess: Guess, all: Guess[]): Verdict | undefined {
  const { attributes, visible, tag } = guess.control;
  if (tag === 'select' || tag === 'button') return undefined;
  const markup = normalizeIdentifier(`${Object.keys(attributes).join(' ')} ${attributes.class ?? ''}`);
  if (guess.weightOf('honeypot') > 0 || conceptsIn(markup).includes('honeypot'))
    return { purpose: 'honeypot', reason: 'it is marked as a trap for robots' };
  const isOutOfReach = attributes.tabindex === '-1' || 'disabled' in attributes;
  // A payment form that is folded away hides all its fields; decoys stand beside one that shows.
  const isGenuine = (other: Guess) => other.concept?.startsWith('card') && !other.control.attributes['aria-hidden'];
  const isCardLike = guess.concept === undefined || guess.concept.startsWith('card');
  if (attributes['aria-hidden'] === 'true' && isOutOfReach && isCardLike && (!guess.concept || all.some(isGenuine)))
    return { purpose: 'decoy', reason: 'it is hidden from screen readers and the keyboard' };
  if (
    !visible &&
    attributes.tabindex === '-1' &&
    attributes.autocomplete === 'off' &&
    !isFieldName(guess.concept ?? '')
  )
    return { purpose: 'honeypot', reason: 'it is hidden from the buyer, the keyboard and autofill' };
  return undefined;
}

const isBuyerField = (guess: Guess) => isFieldName(guess.concept ?? '');

function isNewsletter(guess: Guess, peers: Guess[], hasOtherFields: boolean): boolean {
  const { landmark, section, form } = guess.control;
  const standsUnder = conceptsIn(normalize(section)).includes('newsletter');
  const says = standsUnder || guess.weightOf('newsletter') > 0;
  if (!hasOtherFields) return says || landmark === 'footer';
  // Among the buyer's fields, an email that mentions news may still be the one that takes the receipt.
  return (says && peers.some((peer) => peer.is('email'))) || (standsUnder && form < 0);
}

/** `peers` are the other entries of its form. */
export function purposeInForm(guess: Guess, peers: Guess[]): Verdict | undefined {
  const { landmark, type } = guess.control;
  const hasOtherFields = peers.some((peer) => isBuyerField(peer) && !peer.is('email'));
  if (!hasOtherFields && (landmark === 'search' || (type === 'search' && guess.is(undefined))))
    return { purpose: 'search', reason: 'it is a search box' };
  if (type === 'password' && !guess.concept?.startsWith('card.'))
    return { purpose: 'password', reason: 'type "password"' };
  if (guess.is('email') && isNewsletter(guess, peers, hasOtherFields))
    return { purpose: 'newsletter', reason: 'it signs up for a newsletter' };
  const signsIn = peers.length === 1 && peers[0]?.control.type === 'password' && !guess.concept?.startsWith('card.');
  return signsIn ? { purpose: 'login', reason: 'its form asks only for a password besides' } : undefined;
}
