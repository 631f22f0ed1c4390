// What a piece of text tells the buyer about their order.
import type { TextBlock } from '../model/descriptions.js';
import { type FieldName, isFieldName } from '../model/fields.js';
import type { Meaning } from '../model/timeline.js';
import type { FieldConcept, MessageConcept } from './languages/language.js';
import { type Match, normalize } from './phrases.js';
import { fieldPhrases, messagePhrasesByLanguage } from './vocabulary.js';

export interface MessageMeaning {
  meaning: Meaning;
  /** False for words that need other evidence, such as a bare "Thank you!". */
  strong: boolean;
  /** Whose details an `invalid` or `declined` message concerns. */
  about?: 'card' | 'customer';
}

/** In order of rank: failure outranks waiting, which outranks success, and any strong phrase outranks the weak ones. */
const RANKS: [MessageConcept, Meaning, boolean][] = [
  ['declined', 'declined', true],
  ['invalid', 'invalid', true],
  ['error', 'error', true],
  ['pending', 'pending', true],
  ['success', 'success', true],
  ['busy', 'busy', true],
  ['weak-declined', 'declined', false],
  ['weak-error', 'error', false],
  ['weak-invalid', 'invalid', false],
  ['weak-pending', 'pending', false],
  ['weak-success', 'success', false],
];
/** Longer texts are policies and descriptions, not messages. */
const LONGEST_MESSAGE = 600;
/** A rule about a field that runs longer than this is an explanation. */
const LONGEST_REFUSAL = 70;
/** A negation this many characters before a phrase still governs it: "has not been successfully placed". */
const NEGATION_REACH = ' been '.length;
const SENTENCE_END = /(?<=[.!?…])(?<!\b(?:no|nr|e\.g)\.)\s+|(?<=[。！？])|\n/iu;
/** An order's id or an amount counts as one word, however many parts it has. */
const IDENTIFIER = /(?=[\w.,-]*\d)\w[\w.,-]{4,}\w/g;
/** Without its raised letter or its dot, the "nº" of an order would read as a negation. */
const NUMBER_SIGN = /(?:\bn[º°]|\bno\b|№)\.?:?(?= ?[#\d])/gi;
/** A user's or a setting's name, such as `error_user`. */
const STARTS_WITH_CODE = /^[a-z]+_\w/i;
/** A whole card number beside "declined" is a list of test cards. */
const CARD_NUMBER = /\d{4}[ -]?\d{4}[ -]?\d{4}[ -]?\d{3,4}/;

interface Sentence {
  text: string;
  /** Shown as an alert or as a field's error, and so a report rather than an explanation. */
  isNotice: boolean;
  /** The phrases of one language. */
  matches: Match<MessageConcept>[];
}

const overlaps = (a: Match<string>, b: Match<string>) => a.start < b.end && b.start < a.end;
const wordsOf = ({ matches }: Sentence, concept: MessageConcept) => matches.filter((each) => each.concept === concept);

function readSuccess(match: Match<MessageConcept>, sentence: Sentence): MessageConcept | undefined {
  const some = (concept: MessageConcept, test: (word: Match<string>) => boolean) =>
    wordsOf(sentence, concept).some(test);
  const begins = (word: Match<string>) => word.start < match.end;
  if (some('help', begins) || some('condition', begins) || some('disclaimer', begins)) return undefined;
  if (some('aside', (word) => match.concept === 'weak-success' || overlaps(word, match))) return undefined;
  if (some('undoing', (word) => word.start <= match.end + 1 && word.end + 1 >= match.start)) return undefined;
  if (!some('negation', (word) => begins(word) && word.end >= match.start - NEGATION_REACH)) return match.concept;
  return match.concept === 'success' && !some('reservation', () => true) ? 'declined' : undefined;
}

function readTrouble(match: Match<MessageConcept>, sentence: Sentence): MessageConcept | undefined {
  const { text, isNotice } = sentence;
  const help = wordsOf(sentence, 'help');
  if (help.some((word) => word.start < match.end)) return undefined;
  // "Invalid API key" is the shop's error, not the buyer's.
  if (match.concept.endsWith('invalid') || match.concept === 'rule') {
    if (wordsOf(sentence, 'error').some((error) => overlaps(error, match))) return undefined;
  }
  if (isNotice) return match.concept === 'rule' ? 'invalid' : match.concept;
  if (match.concept === 'weak-error' && STARTS_WITH_CODE.test(text)) return undefined;
  if (wordsOf(sentence, 'condition').some((word) => word.end <= match.start)) return undefined;
  if (match.concept.endsWith('declined') && (help.length > 0 || CARD_NUMBER.test(text))) return undefined;
  // "Please enter your address" is an instruction, and "Items must be unused" a policy.
  if (match.concept === 'weak-invalid') return undefined;
  if (match.concept !== 'rule') return match.concept;
  return text.length <= LONGEST_REFUSAL && subjectOf(text) ? 'invalid' : undefined;
}

function conceptsInSentence(text: string, isNotice: boolean): MessageConcept[] {
  if (/[?？؟]$/.test(text)) return [];
  const words = normalize(text.replace(IDENTIFIER, '0').replace(NUMBER_SIGN, ' '));
  return messagePhrasesByLanguage.flatMap((phrases) => {
    const sentence = { text, isNotice, matches: phrases.all(words) };
    return sentence.matches.flatMap((match) => {
      if (match.concept === 'aside') return match.concept;
      return (match.concept.endsWith('success') ? readSuccess : readTrouble)(match, sentence) ?? [];
    });
  });
}

function subjectOf(text: string): MessageMeaning['about'] {
  const field = fieldNamedIn(text);
  if (field) return field.startsWith('card.') ? 'card' : 'customer';
  return fieldPhrases.longest(normalize(text)).some((match) => match.concept === 'card') ? 'card' : undefined;
}

/** "$500" is a price and "500+" a boast. Only the bare number is a server's status. */
const isFigure = (text: string) => !/\p{L}/u.test(text) && /[^\d\s!]/.test(text);

/** Undefined when the text says nothing about an order, a payment or the form. */
export function recognizeMessage({ text, role }: TextBlock): MessageMeaning | undefined {
  if (text.length > LONGEST_MESSAGE || isFigure(text)) return undefined;
  const isNotice = role === 'alert' || role === 'field';
  const found = new Set(text.split(SENTENCE_END).flatMap((sentence) => conceptsInSentence(sentence.trim(), isNotice)));
  // "Success! Added to cart": the second sentence says what succeeded.
  if (found.has('aside')) found.delete('weak-success');

  // A button offers an action ("Try again", "Simulate declined card"); it only reports when it is busy or done.
  const ranks = role === 'control' ? RANKS.filter(([, meaning]) => meaning === 'busy' || meaning === 'success') : RANKS;
  const rank = ranks.find(([concept]) => found.has(concept));
  if (!rank) return undefined;
  const [concept, meaning, strong] = rank;
  const about = meaning === 'invalid' || meaning === 'declined' ? subjectOf(text) : undefined;
  return { meaning, strong: strong || (concept === 'weak-invalid' && role === 'field'), ...(about && { about }) };
}

const FIELD_OF_CUE: Partial<Record<FieldConcept, FieldName>> = {
  address: 'address.line1',
  unit: 'address.line2',
  'any-name': 'name',
};

/** The first field that a message names: "Phone must be 10 digits" names `phone`. */
export function fieldNamedIn(text: string): FieldName | undefined {
  const concepts = fieldPhrases.longest(normalize(text)).map((match) => match.concept);
  return concepts.find(isFieldName) ?? concepts.map((concept) => FIELD_OF_CUE[concept]).find(Boolean);
}

const matchesInAnyLanguage = (words: string) => messagePhrasesByLanguage.flatMap((phrases) => phrases.all(words));

/** "The order failed" may stand for a declined card, and as well for anything else. */
export function blamesOnlyOrder(text: string): boolean {
  const words = normalize(text);
  const refusals = matchesInAnyLanguage(words).filter(({ concept }) => concept.endsWith('declined'));
  const isOfOrder = ({ start, end }: Match<string>) => /\b(order|purchase|checkout)\b/.test(words.slice(start, end));
  return refusals.length > 0 && refusals.every(isOfOrder) && subjectOf(text) !== 'card';
}

const MASKED_DIGITS = /(?:[*•●·∙×xX][ -]?){2,}\s*(\d{4})(?![ -]?[\d*•●xX])/u;
const BRAND_DIGITS = /\b(?:visa|master ?card|amex|american express|discover)[\s:(.…*•-]*(\d{4})(?![ .,-]?\d)/i;

/** The last four digits of a card, as in "Visa ending in 4242" or "•••• 4242". */
export function lastFourIn(text: string): string | undefined {
  const words = normalize(text);
  const namesPhone = fieldPhrases.longest(words).some((match) => match.concept === 'phone');
  if (namesPhone || text.length > LONGEST_MESSAGE) return undefined;
  const endings = matchesInAnyLanguage(words).filter((match) => match.concept === 'ending');
  const afterWords = endings.map((match) => /^ (\d{4})\b/.exec(words.slice(match.end))?.[1]).find(Boolean);
  return afterWords ?? (MASKED_DIGITS.exec(text) ?? BRAND_DIGITS.exec(text))?.[1];
}
