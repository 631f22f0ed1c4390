// Values to try in a field: the default first, then others that fit what the page asks for.

import { digitsOf } from '../../model/cards.js';
import type { Field } from '../../model/scene.js';
import { asksForAmount } from '../../recognize/choices.js';
import { says } from '../../recognize/cues.js';
import { type StatedFormat, statedFormat } from '../../recognize/formats.js';
import { asksForBirth, filledIn, looksLikeExample } from '../../recognize/hints.js';
import { normalizeIdentifier } from '../../recognize/phrases.js';
import { OTHER_PHONES, OTHER_POSTCODES, valuesWhereSpent } from './buyer.js';
import { fitsMarkup } from './values.js';

const DAY_MS = 86_400_000;
/** A stay or a journey begins in a week, and lasts two nights. */
const DAYS_AHEAD = { start: 7, end: 9 };
const DIGITS = '91234567891234567891';
/** The later ones meet a minimum in a currency of small units. */
const AMOUNTS = ['25', '500', '10000'];
/** Its check digits are those of a Brazilian tax number, which many checkouts there ask for. */
export const ANY_NUMBER = '12345678909';
const REGION_CODE = 'IL';
const SHORTEST_PHONE = 7;
/** After the dial code or the leading zero, in most countries. */
const NATIONAL_DIGITS = 9;

/** A value of the field's type, for a field with no known meaning. */
function ofItsType(field: Field): string[] {
  const { type, attributes } = field.description;
  const { ref } = field;
  if (asksForAmount(field)) return Number(attributes.min) > 0 ? [attributes.min ?? '', ...AMOUNTS] : AMOUNTS;
  const isPast = asksForBirth(`${ref.name} ${attributes.name}`);
  const days = says('end-date', `${ref.name} ${normalizeIdentifier(attributes.name ?? attributes.id ?? '')}`)
    ? DAYS_AHEAD.end
    : DAYS_AHEAD.start;
  const day = isPast ? '1990-01-15' : new Date(Date.now() + days * DAY_MS).toISOString().slice(0, 'YYYY-MM-DD'.length);
  const byType: Record<string, string[]> = {
    email: ['other@example.com'],
    url: ['https://example.com'],
    tel: ['7735550133'],
    date: [attributes.min && attributes.min > day ? attributes.min : day],
    month: [day.slice(0, 'YYYY-MM'.length)],
    time: [attributes.min ?? '12:00'],
    'datetime-local': [`${day}T12:00`],
    number: [attributes.min && Number(attributes.min) > 0 ? attributes.min : '1'],
  };
  const isNumeric = /numeric|decimal/.test(attributes.inputmode ?? '');
  return byType[type] ?? (isNumeric ? ['123456'] : ['Example', ANY_NUMBER, '123456', 'AB123456', 'example@test']);
}

function ofFormat({ digits, minLength, example }: StatedFormat, preferred: string, pool: string[]): string[] {
  const padded = /\p{L}/u.test(preferred)
    ? preferred
        .padEnd(minLength ?? 0, ' East')
        .trim()
        .padEnd(minLength ?? 0, 'x')
    : DIGITS.slice(0, minLength);
  return [
    ...(example ? [filledIn(example)] : []),
    ...(digits
      ? [
          ...[preferred, ...pool].filter((each) => /^\d+$/.test(each) && each.length === digits),
          DIGITS.slice(0, digits),
        ]
      : []),
    ...(minLength && preferred.length < minLength ? [padded] : []),
  ];
}

/** "08xxx" and "starts with 08" give only the beginning. The pool has numbers of the usual lengths. */
function beginningAs(refusal: string, pool: string[]): string[] {
  const starts = refusal.match(/(?<![\d+])(?:0\d{1,2}|\+\d{1,3})(?![\d-])/g) ?? [];
  return starts.flatMap((start) => [
    ...pool.filter((each) => each.startsWith(start)).slice(0, 1),
    start + DIGITS.slice(0, start.startsWith('+') ? NATIONAL_DIGITS : NATIONAL_DIGITS + 1 - start.length),
  ]);
}

/** `refusal` is what the page said against the last value, and `currencies` are what its prices may be in. */
export function candidatesFor(
  field: Field,
  preferred: string | undefined,
  refusal?: string,
  currencies: string[] = [],
): string[] {
  const { description } = field;
  const { placeholder = '', title = '', minlength, maxlength } = description.attributes;
  const isShaped = field.field === 'phone' || field.field === 'address.postalCode';
  const pool = field.field === 'phone' ? OTHER_PHONES : field.field === 'address.postalCode' ? OTHER_POSTCODES : [];
  const [first = '', ...typical] = preferred === undefined ? ofItsType(field) : [preferred];
  const hint = statedFormat(`${description.label} ${description.nearbyText}. ${placeholder}. ${title}`);
  const example = looksLikeExample(placeholder) && (isShaped || !field.field) ? [filledIn(placeholder)] : [];
  const phoneShapes =
    field.field === 'phone'
      ? [`+1${first}`, first.replace(/(...)(...)/, '$1-$2-'), first.replace(/(...)(...)/, '($1) $2-')]
      : [];
  const local = valuesWhereSpent(currencies, field.field);
  const isWhole = (value: string) => field.field !== 'phone' || digitsOf(value).length >= SHORTEST_PHONE;
  const all = [
    ...(refusal ? ofFormat(statedFormat(refusal), first, [...local, ...pool]).filter(isWhole) : []),
    ...(refusal ? local : []),
    ...(refusal && field.field === 'phone' ? beginningAs(refusal, pool) : []),
    // A postcode with letters is another country's.
    ...(field.field === 'address.postalCode' && /^\d+$/.test(first)
      ? example.filter((each) => /\p{L}/u.test(each))
      : []),
    ...(isShaped || !field.field ? ofFormat({ digits: hint.digits }, first, pool) : []),
    ...(field.field ? [first, ...example] : [...example, first]),
    ...example.map(digitsOf),
    ...ofFormat({ ...hint, minLength: hint.minLength ?? Number(minlength ?? 0) }, first, pool),
    ...(field.field === 'address.region' ? [REGION_CODE] : []),
    ...typical,
    ...phoneShapes,
    // One of each shape.
    ...pool.filter(
      (each, index) => pool.findIndex((other) => other.replace(/\d/g, '0') === each.replace(/\d/g, '0')) === index,
    ),
  ];
  const fitting = [...new Set(all)].filter((each) => each && fitsMarkup(each, description));
  return fitting.length > 0 ? fitting : [first.slice(0, Number(maxlength) > 0 ? Number(maxlength) : undefined)];
}
