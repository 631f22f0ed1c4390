// What a placeholder that shows an example value says a control is.
import type { FieldConcept } from '../languages/language.js';
import { normalize } from '../phrases.js';
import { spellingsOfRegion } from '../places.js';

const anyOf = (names: string) => `(?:${names.trim().split(/\s+/).join('|').replaceAll('_', ' ')})`;

// The stand-in people and places that form designers reach for.
const GIVEN =
  anyOf(`john jane joe jon alex sarah sara james mary michael emma emily david sam ada alice bob max erika jean
  marie juan maria mario joao jose jan anna ivan rahul priya ahmed ali taro jenny jamie jordan taylor`);
const FAMILY =
  anyOf(`doe smith johnson williams brown jones miller wilson lovelace appleseed bloggs rosen mustermann muller
  dupont martin garcia perez rossi silva kowalski jansen ivanov sharma kumar patel khan yamada citizen`);
const CITIES =
  anyOf(`new_york new_york_city nyc san_francisco los_angeles chicago seattle austin boston miami portland denver
  houston brooklyn springfield anytown london manchester paris lyon berlin munich madrid barcelona rome roma milano lisboa
  amsterdam toronto vancouver montreal sydney melbourne mumbai delhi new_delhi bangalore bengaluru chennai hyderabad pune
  lagos nairobi accra dubai cairo karachi lahore dhaka jakarta tokyo sao_paulo cape_town johannesburg`);
const COUNTRIES = anyOf(`us usa uk united_states united_kingdom canada australia india nigeria kenya germany deutschland
  france spain espana italy italia brazil brasil mexico japan china`);
const STREET_KINDS =
  anyOf(`st street ave avenue rd road blvd boulevard lane ln drive dr way place court terrace rue calle
  rua via`);

/** Tested on the placeholder's normalised words. */
const BY_WORDS: [FieldConcept, RegExp][] = [
  ['name', new RegExp(`^(${GIVEN}|[a-z])( \\w+)? ${FAMILY}$|^(张 三|張 三|山 田 太 郎)$`)],
  // By itself, "Max" ends a range of prices.
  ['name.given', new RegExp(`^(?!max$)${GIVEN}$`)],
  ['name.family', new RegExp(`^${FAMILY}$`)],
  ['address.city', new RegExp(`^${CITIES}$`)],
  ['address.line1', new RegExp(`^\\d{1,5} (\\w+ ){0,3}${STREET_KINDS}\\b|^\\w+ ?(strasse|str) \\d`)],
  ['address.country', new RegExp(`^${COUNTRIES}$`)],
  ['company', /^acme\b|\w (inc|ltd|llc|gmbh|corp)$/],
];

/** Tested on the placeholder as written. `card.cvc` and the postcode are only hints: many things are a few digits. */
const BY_SHAPE: [FieldConcept, RegExp][] = [
  ['email', /^\S+@\S+\.\S+$/],
  ['card.number', /^(?:[\dx*•●·_#]{4}[ -]*){3}[\dx*•●·_#]{3,4}$|^\d{4} \d{6} \d{5}$/i],
  ['card.expiry', /^(mm ?[/-]? ?(yy|aa|jj|rr|åå|vv){1,2}|(0[1-9]|1[0-2]) ?\/ ?(20)?\d\d|([•*_x0])\5 ?\/ ?\5\5)$/i],
  ['dialing-code', /^(\+|00)[1-9]\d{0,2}$/],
  ['card.cvc', /^(123|1234|000|[•●·*x]{3,4})$/i],
  [
    'address.postalCode',
    /^(\d{5}(-\d{3,4})?|\d{6}|[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d|\d{4} ?[A-Z]{2})$/,
  ],
  ['phone', /^\+\d[\dx ().-]{6,}$|^\(\d{2,3}\) ?[\dx -]{7,}$|^(?=(\D*[\dx]){10,11}$)\d[\dx .-]+$/i],
];

/** "For example", as the languages shorten it. */
const FOR_EXAMPLE =
  anyOf(String.raw`e\.?_?g (?:p\._?)?ex ej z\._?b example for_example ejemplo exemplo exemple es bijv np
  nap[rř] pl esim t\._?ex f\._?eks npr örn contoh vd π\.?χ напр например مثال 例如?`);
const INTRODUCTION = new RegExp(String.raw`^[(（]?${FOR_EXAMPLE}(?:[.:,)）：]+\s*|\s+)`, 'i');

export function conceptOfExample(placeholder: string): FieldConcept | undefined {
  const example = placeholder.trim().replace(INTRODUCTION, '');
  if (!example) return undefined;
  const words = normalize(example);
  const found =
    BY_SHAPE.find(([, pattern]) => pattern.test(example)) ?? BY_WORDS.find(([, pattern]) => pattern.test(words));
  if (found) return found[0];
  // A region's code is written in capitals; "or" and "in" are words.
  if (/^[A-Z]/.test(example) && spellingsOfRegion(example).length) return 'address.region';
  return undefined;
}
