// Whom a confirmation names, and whether two spellings mean the same person or place.
import { digitsOf } from '../../model/cards.js';
import type { FieldName } from '../../model/fields.js';
import type { OrderLine } from '../../model/order.js';
import { normalize } from '../phrases.js';

export interface Statement {
  field: FieldName;
  value: string;
}

const TITLES = /^(mr|mrs|ms|mx|miss|dr|herr|frau|m|mme|sr|sra)$/;
/** Words of a street that standardising drops, adds or shortens. */
const STREET_WORDS =
  /^(n|s|e|w|ne|nw|se|sw|north|south|east|west|st|street|str|strasse|ave|avenue|rd|road|blvd|boulevard|dr|drive|ln|lane|way|ct|court|pl|place|rue|calle|via|rua|de|la|the|no)$/;
/** The part of a phone number that no country code or trunk prefix touches. */
const SUBSCRIBER_DIGITS = 7;

/** "Müller" may be written "Mueller". */
const wordsOf = (text: string) =>
  normalize(text)
    .replace(/([aou])e/g, '$1')
    .split(' ')
    .filter(Boolean);
const compact = (text: string) => normalize(text).replaceAll(' ', '');
const startsAlike = (a: string, b: string) => a.startsWith(b) || b.startsWith(a);

function isSameName(typed: string, shown: string): boolean {
  const [own, other] = [wordsOf(typed), wordsOf(shown).filter((word) => !TITLES.test(word))];
  if (other.join('').includes(own.join('')) || own.every((word) => other.includes(word))) return true;
  // Each word that is shown is one of the name's, or its initial.
  return other.every((word) => {
    const at = own.findIndex((each) => each.startsWith(word));
    return at >= 0 && own.splice(at, 1);
  });
}

function isSameStreet(typed: string, shown: string): boolean {
  const [own, other] = [wordsOf(typed), wordsOf(shown)];
  const number = own.find((word) => /^\d+$/.test(word));
  const name = own.find((word) => /^\D{2}/.test(word) && !STREET_WORDS.test(word));
  const numbers = other.filter((word) => /^\d+$/.test(word));
  const hasName = !name || other.some((word) => word.length > 2 && startsAlike(word.replace(/str$/, ''), name));
  // The number may be sent apart from its street.
  return hasName && (!number || numbers.length === 0 || numbers.includes(number));
}

/** Whether what is shown or sent means what was typed. Case, spacing, order, initials and short forms are tidying. */
export function meansSame(field: FieldName, typed: string, shown: string): boolean {
  // A house number is masked where it equals the card's code. The street's name still tells.
  if (/[*•●…]/.test(field === 'address.line1' ? shown.replace(/^•+ /, '') : shown)) return true;
  if (field === 'email')
    return (
      !shown.includes('@') || compact(shown.replace(/\+[^@]*/, '')).includes(compact(typed.replace(/\+[^@]*/, '')))
    );
  if (field === 'phone') return digitsOf(shown).includes(digitsOf(typed).slice(-SUBSCRIBER_DIGITS));
  if (field === 'address.postalCode') return startsAlike(compact(typed), compact(shown));
  if (field === 'address.line1') return isSameStreet(typed, shown);
  // A postcode may bring its own name for the city, and a flat is written in many ways.
  return field.startsWith('name') ? isSameName(typed, shown) : !isBlank(shown);
}

/** What a script writes for a value that it lacks. */
export const isBlank = (text: string) => /^(\s|,|undefined|null|\[object Object\])*$/.test(text);

const MAILED_TO =
  /\b(?:sent|e-?mailed|send|confirmation|receipt)\b[^@]{0,60}?\bto:? +([\w.+-]+@[\w-]+(?:\.[\w-]+)+|undefined\b)/i;
const SHOP_MAIL = /^(support|help|info|contact|hello|orders?|sales|care|service|billing|returns?|admin|team)\b/i;
const SHIPS_TO =
  /^(?:(?:shipping|delivery) (?:address|details|information|info)|(?:(?:your order |it )?will be )?(?:ships?|shipping|shipped|deliver(?:y|ing|ed)?) to|lieferadresse|adresse de livraison|dirección de (?:envío|entrega)|endereço de entrega|收货地址)\s*(?::|：|$|(?=\s[A-Z\d]))\s*/iu;
const NAMED = /^(?:recipient|customer(?: name)?|full name)\s*(?::|$)\s*/i;
const STREET =
  /(?<![\d\p{L}#•-])(?:\d{1,5}[a-z]?|•{3,4}) (?:[\p{Lu}\d][\p{L}\d.']* ){1,3}(?:St|Street|Ave|Avenue|Rd|Road|Blvd|Boulevard|Dr|Drive|Ln|Lane|Way|Ct|Court|Pl|Place|Terrace|Square)\b/iu;
const PERSON = /^\p{Lu}[\p{L}'’.-]+(?: \p{Lu}[\p{L}'’.-]+){1,2}$/u;
const NO_PERSON =
  /\b(address|home|office|work|guest|customer|standard|express|shipping|delivery|order|details|information|service|support|name|apartment|suite|building|ltd|inc)\b/i;
/** A label, a name, two lines of a street, and the town. */
const LINES_OF_ADDRESS = 5;

/** What follows a label, on its line and on those that belong with it. */
function blockAfter(lines: OrderLine[], index: number, label: RegExp): string[] | undefined {
  const { text = '' } = lines[index] ?? {};
  if (!label.test(text)) return undefined;
  const depth = lines[index + 1]?.joint ?? 0;
  const next = lines.slice(index + 1, index + 1 + LINES_OF_ADDRESS);
  const end = next.findIndex(({ joint, role }) => joint < depth || role === 'heading' || role === 'control');
  const below = next.slice(0, end < 0 ? undefined : end).map((line) => line.text);
  const own = text.replace(label, '');
  return own && depth <= (lines[index]?.joint ?? 0) ? [own] : [own, ...below].filter(Boolean);
}

function personIn(text = ''): Statement[] {
  const [value = ''] = text.split(',');
  const isPerson = (PERSON.test(value) && !NO_PERSON.test(value)) || /\bundefined\b/.test(value);
  return isPerson ? [{ field: 'name', value }] : [];
}

function addressIn(block: string[]): Statement[] {
  const text = block.join(', ');
  const street = STREET.exec(text);
  if (!street) return /\bundefined\b/.test(text) ? [{ field: 'address.line1', value: text }] : [];
  const postcode = /(?<=[\p{L},] )\d{4,5}(?=-\d{4}|,|$| \p{Lu})/u.exec(
    text.slice(street.index + street[0].length),
  )?.[0];
  return [
    { field: 'address.line1', value: street[0] },
    ...(street.index > 0 ? personIn(block[0]) : []),
    ...(postcode ? [{ field: 'address.postalCode' as const, value: postcode }] : []),
  ];
}

/** What a confirmation states under words that leave no doubt that it is the recipient's. */
export function recipientIn(lines: OrderLine[]): Statement[] {
  return lines.flatMap(({ text }, index) => {
    const email = MAILED_TO.exec(`${text} ${/\bto:?$/i.test(text) ? (lines[index + 1]?.text ?? '') : ''}`)?.[1];
    return [
      ...(email && !SHOP_MAIL.test(email) ? [{ field: 'email' as const, value: email }] : []),
      ...addressIn(blockAfter(lines, index, SHIPS_TO) ?? []),
      ...personIn(blockAfter(lines, index, NAMED)?.[0]),
    ];
  });
}

export function addressNamedIn(label: string): 'shipping' | 'billing' | undefined {
  if (/\b(ship|deliver|liefer|livraison|env[ií]o|entrega)/i.test(label)) return 'shipping';
  return /\b(billing|invoice|rechnung|factur)/i.test(label) ? 'billing' : undefined;
}

/** Whether a box in this state makes the shipping and billing addresses one. Undefined for any other box. */
export function joinsAddresses(label: string, isChecked: boolean): boolean | undefined {
  if (!addressNamedIn(label)) return undefined;
  if (/\b(different|another|separate)\b/i.test(label)) return !isChecked;
  return /\b(same|use\b.+\b(as|for))\b/i.test(label) ? isChecked : undefined;
}
