// Settles the lines of an address from the fields around them.
import type { FieldConcept } from '../languages/language.js';
import { countryOfOption, isPlaceholderOption } from '../options.js';
import { normalizeIdentifier } from '../phrases.js';
import { WEIGHTS } from './clues.js';
import { around, captionOf, type Guess, has, isList } from './guess.js';
import { conceptsIn } from './words.js';

/** The fields of one address lie within this many places of each other; a billing twin lies further off. */
const ADDRESS_REACH = 5;
const STREET_REACH = 3;
const STREETS: FieldConcept[] = ['address', 'address.line1', 'address.street', 'full-address'];

/** Under "Line 1" and "Line 2", a placeholder only gives examples of what may go in. */
function settleNumberedLines(first: Guess, second: Guess | undefined): void {
  if (!second || first.weightOf('address.line1') < WEIGHTS.nearbyText) return;
  if (second.weightOf('address.line2') < WEIGHTS.nearbyText || !/1/.test(captionOf(first))) return;
  first.become('address.line1', 'the first of two numbered lines');
  second.become('address.line2', 'the second of two numbered lines');
}

function settleHouseNumber(guess: Guess, near: Guess[]): void {
  if (!has(near, ...STREETS) || has(near, 'address.houseNumber')) return;
  if (guess.is('number')) guess.become('address.houseNumber', 'beside the street');
  const isAlsoNumber = guess.weightOf('address.houseNumber', 'number') >= WEIGHTS.nearbyText;
  if (guess.is('address.line2', 'address.line1', 'building') && isAlsoNumber && guess.weightOf('unit') < WEIGHTS.id)
    guess.become('address.houseNumber', 'beside the street');
}

/** A box that looks up an address is the address, unless a plain field for it follows. */
function settleLookup(guess: Guess, near: Guess[]): void {
  const { label, nearbyText, attributes } = guess.control;
  const texts = [label || nearbyText, attributes.placeholder, attributes.name, attributes.id];
  const searches = conceptsIn(normalizeIdentifier(texts.join(' '))).includes('search');
  const takesAddress = guess.is(...STREETS) || (guess.is('address.postalCode') && guess.weightOf(...STREETS) > 0);
  if (searches && takesAddress && has(near, ...STREETS)) guess.become('search', 'it looks up an address');
  else if (guess.is('search') && guess.weightOf('address') > 0 && !has(near, ...STREETS))
    guess.become('address', 'no other field takes the address');
}

/** One label over several boxes: the second is line 2, and any more have no name. */
function settleRepeats(guess: Guess, before: Guess | undefined, beforeThat: Guess | undefined): void {
  if (!guess.is(...STREETS) || !before) return;
  const { visible, type, attributes } = guess.control;
  const isTwin = before.control.visible !== visible || before.control.type !== type;
  const sharesCaption =
    ['', captionOf(before)].includes(captionOf(guess)) &&
    attributes.placeholder === before.control.attributes.placeholder;
  const isFirstLine = guess.weightOf('address.line1') > before.weightOf('address.line1');
  if (isTwin || isFirstLine || !sharesCaption || attributes.autocomplete?.includes('address')) return;
  if (before.is(...STREETS)) guess.become('address.line2', 'the second address line in a row');
  else if (before.is('address.line2') && beforeThat?.is(...STREETS)) guess.become('line3', 'a third address line');
}

/** Where an address has no street field, the house takes the first line. */
function settleLoneHouse(guess: Guess, near: Guess[]): void {
  if (guess.is('address.houseNumber') && !has(near, ...STREETS, undefined))
    guess.become('address', 'no field takes the street');
}

/** So does a box for details that mentions the street. */
function settleLoneDetails(guess: Guess, near: Guess[]): void {
  const mentionsStreet = guess.is('unit', 'building', 'floor') && guess.weightOf(...STREETS) > 0;
  if (mentionsStreet && !has(near, ...STREETS)) guess.become('address', 'no other field takes the street');
}

function settleStreet(guess: Guess, near: Guess[], all: Guess[]): void {
  if (!guess.is(...STREETS)) return;
  const asksForAll = guess.weightOf('full-address') >= WEIGHTS.nearbyText;
  if (has(near, 'address.houseNumber') && !asksForAll) {
    guess.become('address.street', 'the house number has a field of its own');
    return;
  }
  const standsAlone = !has(all, 'address.city', 'address.postalCode');
  if (standsAlone && (guess.control.type === 'textarea' || guess.weightOf('full-address', 'address') > 0))
    guess.purpose = 'full-address';
  if (guess.is('address.street')) guess.reasons.push('no field takes the house number');
  guess.concept = 'address.line1';
}

function settleDistrict(guess: Guess, near: Guess[]): void {
  if (!guess.is('district')) return;
  if (!has(near, 'address.city')) guess.become('address.city', 'the address has no other city');
  else if (isList(guess.control) && !has(near, 'address.region') && !has(near, 'district'))
    guess.become('address.region', 'a list of areas, where the address has no other region');
}

/** A shop that ships to one country lists just that one, in its own language. */
function settleOnlyCountry(guess: Guess, near: Guess[]): void {
  if (!guess.is(undefined) || !has(near, ...STREETS) || has(near, 'address.country')) return;
  const [only, ...more] = guess.control.options.filter((option) => !isPlaceholderOption(option));
  if (only && more.length === 0 && countryOfOption(only))
    guess.become('address.country', 'its one option is a country');
}

/** A control that says nothing we know, in the midst of an address, is the one part that the address lacks. */
function settleGap(guess: Guess, near: Guess[]): void {
  const isPlace = (other: Guess | undefined) => other?.concept?.startsWith('address.');
  if (!guess.is(undefined, 'code') || !near.slice(0, 2).every(isPlace) || !has(near, ...STREETS)) return;
  const parts: FieldConcept[] = ['address.city', isList(guess.control) ? 'address.region' : 'address.postalCode'];
  const [lacking, ...more] = parts.filter((part) => !has(near, part));
  if (lacking && more.length === 0) guess.become(lacking, 'the one part that the address lacks');
}

export function settleAddress(guesses: Guess[]): void {
  const each = (reach: number, settle: (guess: Guess, near: Guess[]) => void) => {
    for (const [index, guess] of guesses.entries()) settle(guess, around(guesses, index, reach));
  };
  each(2, settleLookup);
  each(2, settleHouseNumber);
  for (const [index, guess] of guesses.entries()) settleNumberedLines(guess, guesses[index + 1]);
  for (const [index, guess] of guesses.entries()) settleRepeats(guess, guesses[index - 1], guesses[index - 2]);

  each(ADDRESS_REACH, settleLoneHouse);
  each(ADDRESS_REACH, settleLoneDetails);
  each(STREET_REACH, (guess, near) => settleStreet(guess, near, guesses));
  each(ADDRESS_REACH, settleDistrict);
  each(ADDRESS_REACH, settleOnlyCountry);
  each(ADDRESS_REACH, settleGap);
}
