// The default customer, and the cards that flows name.
import { randomBytes } from 'node:crypto';
import type { CardChoice } from '../../flow/browser-steps.js';
import { parseExpiry } from '../../flow/expiry.js';
import { digitsOf, isCardNumber, TEST_CARD_NAMES, TEST_CARDS, testCardName } from '../../model/cards.js';
import type { FieldName } from '../../model/fields.js';
import { overlay, type Values } from './values.js';

/** The phone number is in the range set aside for fiction, and also has the shape that Indian shops ask for. */
const CUSTOMER: Values = {
  name: 'Ada Tester',
  phone: '7735550132',
  company: 'Example Ltd',
  'address.line1': '12 Market Street',
  'address.line2': 'Suite 4',
  'address.city': 'Chicago',
  'address.region': 'Illinois',
  'address.postalCode': '60601',
  'address.country': 'United States',
};
/** Unlike 123, it stands nowhere else on a page, so each copy of it can be masked. */
const DEFAULT_CODE = '737';
/** Far enough ahead to be valid, and near enough to be in every list of years. */
const YEARS_VALID = 2;

/** A city, postcode and mobile number of the right shape, for shops that do not deliver to the default country. */
const ELSEWHERE: Record<string, [string, string, string]> = {
  GB: ['London', 'SW1A 1AA', '07700900123'],
  CA: ['Toronto', 'M5V 2T6', '4165550132'],
  AU: ['Sydney', '2000', '0491570156'],
  IN: ['Mumbai', '400001', '9876543210'],
  DE: ['Berlin', '10115', '015112345678'],
  FR: ['Paris', '75001', '0639981234'],
  NL: ['Amsterdam', '1012 AB', '0612345678'],
  BR: ['Sao Paulo', '01310-100', '11987654321'],
  JP: ['Tokyo', '100-0001', '09012345678'],
  CN: ['Beijing', '100000', '13800138000'],
  PL: ['Warszawa', '00-001', '512345678'],
  PT: ['Lisboa', '1000-001', '912345678'],
  ES: ['Madrid', '28001', '612345678'],
  IT: ['Roma', '00118', '3123456789'],
  SE: ['Stockholm', '111 22', '0701740605'],
  AT: ['Wien', '1010', '06641234567'],
  CH: ['Zurich', '8001', '0781234567'],
  BE: ['Brussel', '1000', '0470123456'],
  DK: ['Kobenhavn', '1050', '20123456'],
  NO: ['Oslo', '0150', '40612345'],
  IS: ['Reykjavik', '101', '6111234'],
  IE: ['Dublin', 'D02 X285', '0851234567'],
  NZ: ['Auckland', '1010', '0211234567'],
  SG: ['Singapore', '018956', '81234567'],
  BD: ['Dhaka', '1205', '01712345678'],
  PK: ['Karachi', '74000', '03001234567'],
  NG: ['Lagos', '100001', '08021234567'],
  KE: ['Nairobi', '00100', '0712345678'],
  ID: ['Jakarta', '10110', '081234567890'],
  MY: ['Kuala Lumpur', '50000', '0123456789'],
  PH: ['Manila', '1000', '09171234567'],
  VN: ['Hanoi', '100000', '0912345678'],
  TH: ['Bangkok', '10100', '0812345678'],
  KR: ['Seoul', '04524', '01012345678'],
  NP: ['Kathmandu', '44600', '9841234567'],
  LK: ['Colombo', '00100', '0712345678'],
  TR: ['Istanbul', '34000', '05321234567'],
  EG: ['Cairo', '11511', '01012345678'],
  SA: ['Riyadh', '11564', '0501234567'],
  MA: ['Casablanca', '20000', '0612345678'],
  DZ: ['Alger', '16000', '0551234567'],
  ZA: ['Cape Town', '8001', '0821234567'],
  RU: ['Moscow', '101000', '+79123456789'],
  UA: ['Kyiv', '01001', '+380501234567'],
  UZ: ['Tashkent', '100000', '+998901234567'],
};

export const KNOWN_COUNTRIES = Object.keys(ELSEWHERE);
export const OTHER_POSTCODES = Object.values(ELSEWHERE).map(([, postcode]) => postcode);
export const OTHER_PHONES = Object.values(ELSEWHERE).map(([, , phone]) => phone);

/** A currency's code begins with that of its country. A sign that this many share, such as "$", points to none. */
const MOST_CURRENCIES = 6;

/** The postcodes and phone numbers of the countries whose money the shop shows. */
export function valuesWhereSpent(currencies: string[], field: FieldName | null): string[] {
  return (currencies.length > MOST_CURRENCIES ? [] : currencies).flatMap((code) => {
    const [, postcode, phone] = ELSEWHERE[code.slice(0, 2).toUpperCase()] ?? [];
    return (field === 'phone' ? phone : field === 'address.postalCode' ? postcode : undefined) ?? [];
  });
}

export function cardValues(choice: CardChoice = 'valid', today = new Date()): Values {
  if (choice === 'empty') return overlay({}, { 'card.number': '', 'card.expiry': '', 'card.cvc': '' });
  const { number = 'valid', expiry, cvc, name } = typeof choice === 'string' ? { number: choice } : choice;
  const known = TEST_CARD_NAMES.find((each) => each === number);
  const isAmex = /^3[47]/.test(number);
  return overlay(
    {},
    {
      'card.number': known ? TEST_CARDS[known] : number,
      'card.expiry': expiry ?? `12/${today.getFullYear() + YEARS_VALID}`,
      'card.cvc': cvc ?? (isAmex ? `${DEFAULT_CODE}3` : DEFAULT_CODE),
      ...(name !== undefined && { 'card.name': name }),
    },
  );
}

/** How the timeline names a card without giving it away. Undefined when none was entered. */
export function nameOfCard(card: Values, today = new Date()): string | undefined {
  const { 'card.number': number, 'card.expiry': expiry, 'card.cvc': code } = card;
  if (number === undefined) return undefined;
  if (number === '') return 'empty';
  const date = expiry === undefined ? undefined : parseExpiry(expiry, today);
  if (!isCardNumber(digitsOf(number))) return 'mistyped';
  if (date && new Date(date.year, date.month) <= today) return 'expired';
  const isWhole =
    (expiry === undefined || (date && date.month >= 1 && date.month <= 12)) &&
    (code === undefined || /^\d{3,4}$/.test(code));
  return (isWhole && testCardName(number)) || 'other';
}

export class Buyer {
  /** The default customer, as adapted to the shop so far. */
  defaults: Values;
  /** What has been typed into card fields. */
  card: Values = {};

  /** For an account that the buyer makes in this run, and for no other. */
  readonly username: string;
  readonly password = `Tr1al-${randomBytes(4).toString('hex')}!`;
  hasAccount = false;

  constructor(email: string) {
    this.username = email.replace(/@.*|\W/g, '');
    this.defaults = overlay({}, { ...CUSTOMER, email });
  }

  moveTo(country: string | undefined): void {
    const [city, postcode, phone] = ELSEWHERE[country ?? ''] ?? [];
    if (city)
      this.defaults = {
        ...this.defaults,
        'address.city': city,
        'address.region': city,
        'address.postalCode': postcode,
        phone,
      };
  }
}
