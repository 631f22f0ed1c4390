// What pressing a button or link would do, from its words, its address and its icons.
import type { ActionDescription } from '../model/descriptions.js';
import type { Intent } from '../model/meanings.js';
import type { Action } from '../model/scene.js';
import { opensCalendar, says } from './cues.js';
import type { ActionConcept } from './languages/language.js';
import { withoutMoney } from './money-text.js';
import { type Match, normalize, normalizeIdentifier, Phrases } from './phrases.js';
import { remembering } from './remember.js';
import { actionPhrases } from './vocabulary.js';

export interface IntentScore {
  intent: Intent;
  /** From 0 to 1. */
  score: number;
}

/** A phrase that is the whole text scores 1; the less of the text it covers, the nearer it comes to this. */
const LEAST_TEXT_SCORE = 0.5;
/** Beyond this many characters a text is a card or a paragraph, whose words say nothing about a click. */
const LONGEST_CAPTION = 70;
/** A payment option often carries a line of explanation, so its first words still count. */
const OPTION_HEAD = 30;
/** "Ready to check out?" is a button, and a longer question is not. */
const WORDS_OF_QUESTION = 5;
const LEADING_ON = /^(guest|checkout|continue|submit|add-to-cart|buy-now|cart)$/;
const LABEL_WEIGHT = 0.95;
const HREF_SCORE = 0.7;
/** Icons and class names decide for a control without words, and only hint beside words. */
const HINT_SCORE = { wordless: 0.75, worded: 0.35 };

const HINTS = new Phrases<Intent>([
  {
    cart: 'cart, shopping bag, shopping basket, basket, bag, mini cart, handbag',
    'add-to-cart': 'add to cart, add cart, cart plus, cart add, add shopping cart, add to bag, add to basket',
    checkout: 'check out',
    pay: 'place order, pay button, pay btn, submit payment, pay now',
    product: 'product card, product link, product item, product tile',
    dismiss: 'close, dismiss, lucide x, xmark, fa times, icon x',
    increase: 'plus, increase, increment',
    back: 'arrow left, chevron left, arrow back',
    login: 'user, log in, account, person',
    'method-card': 'credit card',
    'method-other': 'pay pal, apple pay, google pay, ali pay, klarna',
    avoid: `trash, remove, delete, heart, favorite, wish list, search, share, log out, minus, decrease, globe, moon, sun, facebook,
      twitter, instagram, remove from cart, clear cart, cart remove, carousel, dark mode, light mode`,
  },
]);

const LOGIN_PATH = /\/(log-?in|sign-?in|sign-?up|register|auth|account)\b/;

export const leadsToLogin = (address: string) => LOGIN_PATH.test(address.toLowerCase());

const PATHS: [Intent, RegExp][] = [
  ['avoid', /^(mailto|tel|sms):|\/\/(www\.)?(facebook|twitter|x|instagram|linkedin|youtube|tiktok|pinterest)\.com\b/],
  [
    'avoid',
    /\/(log-?out|sign-?out|wishlist|favou?rites|privacy|terms|about|contact|blog|faq|admin|docs)\b(?!-)|\/\/docs\./,
  ],
  ['add-to-cart', /add[-_]?to[-_]?cart|\/cart\/add\b/],
  ['cart', /(^|[/#])((shopping-?)?(cart|bag|basket)|panier|warenkorb|carrito|carrinho|carrello)(\.\w+)?\/?($|[?#])/],
  ['checkout', /(^|[/#])(checkout|kasse|caisse)(\.\w+)?\/?($|[?#])/],
  ['product', /(^|\/)(products?|items?|p|produits?|productos?|produtos?|produkte?)(\/[^/?#]+|(\.\w+)?\?id=)/],
  [
    'browse',
    /(^|[/#])(shop|store|products|catalog(ue)?|menu|pricing|(collections?|categor(y|ies))(\/[^/]+)?)(\.\w+)?\/?($|\?)/,
  ],
  // A search's page, and its results, are shelves.
  ['browse', /\/search\b(?!-)/],
  ['login', LOGIN_PATH],
];

const SYMBOLS: [Intent, RegExp][] = [
  ['dismiss', /^[×✕✖✗╳xX]\uFE0F?$/u],
  ['increase', /^[+＋➕]$/u],
  ['avoid', /^[-−–➖🗑♡♥❤]\uFE0F?$/u],
  ['cart', /^[\s\d()]*[🛒🛍]\uFE0F?[\s\d()]*$/u],
];

/** An intent on the left rules out those on the right: "Remove card" chooses no card, "Sign in to pay" pays nothing. */
const RULES_OUT: Partial<Record<Intent, Intent[]>> = {
  'add-to-cart': ['cart', 'method-other', 'method-card'],
  login: ['continue', 'checkout', 'pay'],
  back: ['cart', 'checkout', 'continue', 'method-card'],
  'method-other': ['continue', 'checkout', 'buy-now'],
  browse: ['continue'],
  pay: ['submit'],
};

const wordsOf = (text: string) => normalize(withoutMoney(text)).replace(/^(\d+ )+|( \d+)+$|^\d+$/g, '');

function intentsInText(text: string): IntentScore[] {
  const words = wordsOf(text);
  const isCaption = words.length <= LONGEST_CAPTION;
  let matches = actionPhrases.longest(isCaption ? words : words.slice(0, LONGEST_CAPTION));
  const has = (intent: Intent) => matches.some((match) => match.concept === intent);
  if (!isCaption) matches = matches.filter((match) => match.concept.startsWith('method-') && match.start < OPTION_HEAD);
  // "Pay with PayPal" leaves the card checkout, while "Place order (cash on delivery)" still places the order.
  if (has('method-other')) matches = matches.filter((match) => match.concept !== 'pay' || namesOrder(match));
  // "Which methods of payment do you take?" and "How do I order as a guest?" open their answers.
  const isLongQuestion = /[?？؟]\W*$/.test(text) && words.split(' ').length >= WORDS_OF_QUESTION;
  const isOnlyTopic = (concept: string) => concept === 'pay' || (isLongQuestion && LEADING_ON.test(concept));
  if (/[?？؟]/.test(text)) matches = matches.filter(({ concept, start }) => start === 0 || !isOnlyTopic(concept));
  // "3 Review" names a step in a row of them.
  if (/^\d\.? ?\p{L}+$/u.test(text)) matches = matches.filter(({ concept }) => !/^(continue|submit)$/.test(concept));
  // "2 guests" counts them.
  if (/\d/.test(withoutMoney(text))) matches = matches.filter((match) => match.concept !== 'guest');
  // "Guest checkout, no sign-in" is the way on, whatever else it mentions.
  if (has('guest')) return [{ intent: 'guest', score: 1 }, ...scoresOf(matches, words)];
  const ruledOut = new Set(matches.flatMap((match) => RULES_OUT[match.concept as Intent] ?? []));
  // "Order now, cash on delivery" buys here, as "Buy with PayPal" does not.
  if (says('cash', text)) ruledOut.delete('buy-now');
  return scoresOf(matches, words).filter(({ intent }) => !ruledOut.has(intent));
}

function scoresOf(matches: Match<ActionConcept>[], words: string): IntentScore[] {
  return matches.flatMap(({ concept, words: matched, start }) => {
    if (concept === 'none' || concept === 'consent') return [];
    const coverage = matched.length / words.length;
    const fit = start === 0 ? (1 + coverage) / 2 : coverage;
    return [{ intent: concept, score: LEAST_TEXT_SCORE + (1 - LEAST_TEXT_SCORE) * fit }];
  });
}

const namesOrder = (match: Match<string>) => match.words.includes(' ') && !/\bpay\b|付/.test(match.words);

function intentsInMarkup(action: ActionDescription, named: IntentScore[]): IntentScore[] {
  const href = action.href.toLowerCase();
  const path = PATHS.find(([, pattern]) => pattern.test(href));
  // An icon that leads to a bare search only opens its box.
  if (!action.text && /\/search\/?$/.test(href)) return [{ intent: 'avoid', score: HREF_SCORE }];
  const byPath = path ? [{ intent: path[0], score: named.length ? HINT_SCORE.worded : HREF_SCORE }] : [];
  if (named.length) return byPath;
  const score = wordsOf(action.text) || wordsOf(action.label) ? HINT_SCORE.worded : HINT_SCORE.wordless;
  const hinted = HINTS.longest(normalizeIdentifier(action.hints)).map((match) => match.concept);
  // The remove and plus buttons of a cart's row carry "cart" in their classes too.
  const specific = hinted.filter((intent) => intent !== 'cart');
  return [...byPath, ...(specific.length ? specific : hinted).map((intent) => ({ intent, score }))];
}

/** A plus sign before a cart's name stands for "add to". */
function intentsInCaption(text: string): IntentScore[] {
  const adds = /^\s*[+＋]\s*\p{L}/u.test(text);
  return intentsInText(text).map((each) =>
    adds && each.intent === 'cart' ? { ...each, intent: 'add-to-cart' } : each,
  );
}

function rankIntents(action: ActionDescription): IntentScore[] {
  const named = [
    ...SYMBOLS.filter(([, pattern]) => pattern.test(action.text.trim())).map(([intent]) => ({ intent, score: 1 })),
    ...intentsInCaption(action.text),
    ...intentsInText(action.label).map(({ intent, score }) => ({ intent, score: score * LABEL_WEIGHT })),
  ];
  const ranked = [...named, ...intentsInMarkup(action, named)]
    .filter(({ intent }) => intent !== 'checkout' || !opensCalendar(action))
    .sort((a, b) => b.score - a.score);
  return ranked.filter(({ intent }, index) => ranked.findIndex((other) => other.intent === intent) === index);
}

const rankWritten = remembering((json) => rankIntents(JSON.parse(json)));

/** Everything that the action may mean, best first. Empty when nothing fits. */
export function recognizeAction({ text, label, href, hints }: ActionDescription): IntentScore[] {
  return [...rankWritten(JSON.stringify({ text, label, href, hints }))];
}

/** Whether a dialog's text is about cookies, privacy or the buyer's age. */
export function isConsentText(text: string): boolean {
  return actionPhrases.all(normalize(text)).some((match) => match.concept === 'consent');
}

/** Below this an intent is only a hint, such as a class name beside other words. */
const LEAST_INTENT = 0.5;

type Meant = Pick<Action, 'intents' | 'intent'>;

export const means = ({ intents }: Pick<Meant, 'intents'>, ...wanted: Intent[]) =>
  wanted.some((intent) => (intents[intent] ?? 0) >= LEAST_INTENT);

export function intentsOf(description: ActionDescription): Meant {
  const ranked = recognizeAction(description);
  const intent = ranked.find(({ score }) => score >= LEAST_INTENT)?.intent;
  return { intents: Object.fromEntries(ranked.map((each) => [each.intent, each.score])), intent };
}

/** What a radio button or an option offers, read as if it were a button. */
export const intentsOfText = (text: string) =>
  intentsOf({ tag: 'button', role: '', text, label: '', href: '', hints: '', submits: false });
