// Currency signs and minor units.

const DOLLARS =
  'usd cad aud nzd sgd hkd mxn twd ars clp cop uyu dop bsd bbd bmd bnd bzd fjd gyd jmd kyd lrd nad sbd srd ttd xcd cve';

/** Each sign, in lower case and without a final dot, with every currency that it may mean. */
const SIGNS: Record<string, string> = {
  $: DOLLARS,
  'us$, $us, $ us, u$s, 美元, щ.д': 'usd',
  'ca$, can$, $ca, $ ca': 'cad',
  c$: 'cad nio',
  'a$, au$, $au, $ au': 'aud',
  'nz$, $nz, $ nz': 'nzd',
  'hk$, $hk, $ hk': 'hkd',
  's$, sg$, $sg': 'sgd',
  'mx$, mex$, $mx': 'mxn',
  nt$: 'twd',
  'r$, br$': 'brl',
  rd$: 'dop',
  '€, euro, euros': 'eur',
  '£': 'gbp egp gip fkp shp',
  'uk£, gb£, £gb, £ gb': 'gbp',
  'e£, le, ج.م, جنيه': 'egp',
  '¥': 'jpy cny',
  'jp¥, 円': 'jpy',
  'cn¥, ¥cn, rmb': 'cny',
  元: 'cny twd',
  '₩, 원': 'krw',
  '₹': 'inr',
  rs: 'inr pkr lkr npr mur',
  kr: 'sek nok dkk isk',
  ':-': 'sek',
  'fr, sfr': 'chf',
  zł: 'pln',
  kč: 'czk',
  ft: 'huf',
  lei: 'ron mdl',
  лв: 'bgn',
  '₽, руб, р': 'rub byn',
  '₴, грн': 'uah',
  'din, дин': 'rsd',
  '₺, tl': 'try',
  '₪': 'ils',
  '₫, đ': 'vnd',
  '฿': 'thb',
  '₱': 'php',
  '₦': 'ngn',
  '₵, gh₵': 'ghs',
  '₸': 'kzt',
  '₾': 'gel',
  '৳, tk': 'bdt',
  rp: 'idr',
  rm: 'myr',
  r: 'zar',
  's/': 'pen',
  'ksh, kshs': 'kes',
  frw: 'rwf',
  ush: 'ugx',
  tsh: 'tzs',
  'fcfa, f cfa, cfa': 'xaf xof',
  'da, د.ج, دج': 'dzd',
  'د.إ, dhs': 'aed',
  'dh, درهم': 'aed mad',
  'د.م': 'mad',
  'ر.س, sr': 'sar',
  'ریال, ريال': 'sar qar omr',
  'ر.ق': 'qar',
  'ر.ع': 'omr',
  'د.ك, kd': 'kwd',
  'د.ب': 'bhd',
  'د.أ, د.ا': 'jod',
  'د.ت, dt': 'tnd',
};

export const ISO_CODES: readonly string[] = Intl.supportedValuesOf('currency');

export const CURRENCIES_BY_SIGN: ReadonlyMap<string, string[]> = new Map(
  Object.entries(SIGNS).flatMap(([signs, codes]) => signs.split(', ').map((sign) => [sign, codes.split(' ')] as const)),
);

// Stripe's exponents, which differ from ISO 4217: ISK and UGX have no fractions, yet are sent in hundredths, and so
// are HUF and TWD (https://docs.stripe.com/currencies, "Special cases").
const ZERO_DECIMALS = new Set('bif clp djf gnf jpy kmf krw mga pyg rwf vnd vuv xaf xof xpf'.split(' '));
const THREE_DECIMALS = new Set('bhd jod kwd omr tnd'.split(' '));

export function exponentOf(currency: string): number {
  const code = currency.toLowerCase();
  if (ZERO_DECIMALS.has(code)) return 0;
  return THREE_DECIMALS.has(code) ? 3 : 2;
}
