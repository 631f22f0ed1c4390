// What a field's label or placeholder tells about how its value is written.
import { normalize, normalizeIdentifier } from './phrases.js';
import { fieldPhrases, hintPhrases } from './vocabulary.js';

const LONGEST_LEAD = 20;

/** Without the "e.g." or "Contoh:" before it. */
function withoutLead(text: string): string {
  const isLead = (words: string) =>
    hintPhrases.all(words).some(({ concept, start, end }) => concept === 'example' && end - start === words.length);
  const gap = [...text.slice(0, LONGEST_LEAD).matchAll(/[.,:： ]+/g)].findLast(({ index }) =>
    isLead(normalize(text.slice(0, index))),
  );
  return gap ? text.slice(gap.index + gap[0].length) : text;
}

export const looksLikeExample = (text: string) =>
  /\d/.test(text) && !/\p{Ll}{3}/u.test(withoutLead(text).replace(/x{2,}/g, ''));

/** "+91 XXXXX XXXXX" and "01#########" show a shape. */
export const filledIn = (example: string) => withoutLead(example).replace(/[xX#*_](?![a-wyzA-WYZ])/g, '5');

export const wantsLongYear = (hint: string) => /yyyy|aaaa|jjjj|rrrr|åååå|\b20\d\d\b/i.test(hint);

/** What the hint puts between the month and the year. */
export function expiryMarkIn(hint: string): string {
  if (/mm(yy|aa|jj)/i.test(hint)) return '';
  return /mm-/i.test(hint) ? '-' : '/';
}

/** "dd/mm/yyyy" in a placeholder says nothing of whose date it is. */
export const asksForBirth = (name: string) =>
  fieldPhrases
    .all(normalizeIdentifier(name))
    .some(({ concept, words }) => concept === 'birth' && !/^(day|dd|mm)\b/.test(words));
