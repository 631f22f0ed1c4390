import { expect, test } from 'vitest';
import { findingsIn, isFailure } from '../../../src/diagnose/index.js';
import { unreachedNeed } from '../../../src/diagnose/unreached.js';
import { card, exception, expected, key, outcome, pay, post, said, stalled, timelineOf } from './timelines.js';

const STRIPE = 'https://js.stripe.com/v3/';
const lost = (url, resource = 'script', { method = 'GET', reason = 'net::ERR_BLOCKED_BY_CLIENT' } = {}) => [
  { type: 'request', id: 9, method, url, resource: resource === 'frame' ? 'document' : resource },
  { type: 'request-failed', id: 9, reason, background: /script|frame/.test(resource) },
];
const cardTyped = { type: 'typing', control: card, length: 16 };
const deadPay = [pay(), stalled()];
const deadAdd = [{ type: 'click', control: { name: 'Add' }, clicks: 1 }, stalled({ waitingFor: 'response' })];
const missing = (blank = false) => ({ type: 'missing', wanted: 'a way to pay', considered: [], blank });
const declined = [outcome('declined'), expected('outcome', 'declined')];
const tokens = lost('https://api.stripe.com/v1/tokens', 'fetch', { method: 'POST' });

const posted = (url) => lost(url, 'fetch', { method: 'POST' });
const order = posted('https://db.test/v1/orders');

const moved = (stage, tactic, act = 'click') => ({
  type: 'move',
  stage,
  tactic,
  act,
  reason: '',
  confidence: 'likely',
  scene: 'a',
});
const cartOpened = [moved('cart', 'open-cart'), { type: 'click', control: { name: 'Cart' }, clicks: 1 }];
const goods = lost('https://api.store.test/products', 'fetch');

const postcodeTyped = {
  type: 'typing',
  control: { name: 'Postcode', field: 'address.postalCode' },
  length: 9,
  value: '01310-100',
};
const disabledPay = stalled({ waitingFor: 'enabled' });

function errorOf(...facts) {
  const shop = { type: 'request', id: 1, method: 'GET', url: 'http://shop.test/', resource: 'document' };
  const timeline = timelineOf(shop, { type: 'response', id: 1, status: 200 }, facts);
  return unreachedNeed(timeline, findingsIn(timeline).find(isFailure));
}

test.each([
  ['no card fields came', [lost(STRIPE), missing()], 'script from js.stripe.com.*sandbox: stripe'],
  ['Pay is dead without them', [lost(STRIPE), deadPay], 'flowgrade sandbox stripe -- COMMAND'],
  ['its name is missed', [lost(STRIPE), exception('ReferenceError: Stripe is not defined'), deadAdd], 'stripe'],
  [
    "it would take the page's own fields",
    [lost(STRIPE), cardTyped, pay(), exception('Failed to load Stripe.js'), stalled()],
    'stripe',
  ],
  ['a card frame', [lost('https://pay.bank.test/fields', 'frame'), missing()], 'frame from pay.bank.test'],
  ['a challenge', [cardTyped, pay(), lost('https://acs.bank.test/', 'frame'), stalled()], 'acs.bank.test'],
  ['a hosted page', [pay(), lost('https://openapi.alipay.com/gateway.do', 'document'), stalled()], 'sandbox: alipay'],
  ['a library', [lost('https://cdn.test/jquery.min.js'), exception('$ is not defined'), deadAdd], 'cdn.test'],
  ['a module', [lost('https://esm.sh/preact'), deadAdd], 'esm.sh'],
  ['whatever draws the page', [lost('https://cdn.test/app.js'), missing(true)], 'cdn.test'],
  [
    'goods that are read by POST',
    [posted('https://db.test/listen'), moved('shop', 'go-to-shelves'), missing()],
    'db.test',
  ],
  [
    'a page that the checkout opens',
    [lost(STRIPE), cartOpened, lost('https://chat.test/send', 'document'), missing(true)],
    'chat.test',
  ],
  ['the goods', [goods, moved('shop', 'go-to-shelves'), missing()], 'api.store.test'],
  [
    'a cart',
    [moved('shop', 'add-to-cart', 'add'), posted('https://db.test/cart_items'), cartOpened, missing()],
    'db.test',
  ],
  [
    'an account',
    [
      moved('cart', 'sign-up', 'go-on'),
      lost('https://id.test/join', 'fetch', { method: 'POST' }),
      deadAdd[0],
      missing(),
    ],
    'id.test',
  ],
  ['a postcode’s look-up', [postcodeTyped, lost('https://post.test/01310100/json', 'fetch'), disabledPay], 'post.test'],
  ['an address that Pay looks up', [pay(), lost('https://geo.test/search', 'fetch'), stalled()], 'geo.test'],
  [
    'a checkout that is closed for want of its service',
    [goods, { ...said('Could not connect'), meaning: 'error' }, deadAdd[0], said('Not today'), deadAdd[1]],
    'api.store.test',
  ],
  [
    'an account, though a button among the goods was then tried as Pay',
    [
      moved('cart', 'sign-up', 'go-on'),
      posted('https://id.test/join'),
      moved('checkout', 'pay', 'pay'),
      pay(),
      stalled({ changed: true }),
    ],
    'id.test',
  ],
  ['an unknown host', [lost(STRIPE, 'script', { reason: 'net::ERR_NAME_NOT_RESOLVED' }), deadPay], 'not be reached'],
  ['thanks for an order that never left', [pay(), order, outcome('success')], 'db.test'],
  ['a decline that no bank gave', [cardTyped, pay('declined'), tokens, declined], 'api.stripe.com'],
])('is an error: %s', (_, facts, message) => expect(errorOf(facts)?.message).toMatch(new RegExp(message)));

test.each([
  [
    'analytics',
    [lost('https://www.googletagmanager.com/gtag/js?page=checkout'), exception('gtag is not defined'), deadPay],
  ],
  ['a service that the goods did without', [goods, moved('shop', 'add-to-cart', 'add'), missing()]],
  ['a request beside the postcode', [postcodeTyped, lost('https://rates.test/usd', 'fetch'), disabledPay]],
  ['a note of an Add', [moved('shop', 'add-to-cart', 'add'), posted('https://crm.test/lead'), cartOpened, missing()]],
  [
    'a poll that goes on by itself',
    [{ ...lost('https://news.test/', 'fetch')[0], id: 8 }, pay(), lost('https://news.test/', 'fetch'), stalled()],
  ],
  [
    'the styles of a blank page',
    [lost('https://cdn.tailwindcss.com/'), exception('tailwind is not defined'), missing(true)],
  ],
  ['a provider beyond a login', [lost(STRIPE), moved('shop', 'sign-up'), { ...missing(), exhausted: false }]],
  ['a count of visits', [posted('https://host.test/page-views'), moved('shop', 'go-to-shelves'), missing()]],
  ['a chat', [lost('https://chat.test/widget.js'), deadPay]],
  ['a map', [cardTyped, pay(), lost('https://maps.test/embed', 'frame'), stalled()]],
  ['styles', [lost('https://cdn.tailwindcss.com/'), exception('tailwind is not defined'), deadPay]],
  ['a provider that the form does without', [lost(STRIPE), cardTyped, deadPay]],
  ["a slip of the page's own", [lost(STRIPE), cardTyped, pay(), exception('total is not defined'), stalled()]],
  ['a dead button long before the payment', [lost(STRIPE), exception('Failed to load Stripe.js'), deadAdd]],
  ['lost focus', [lost(STRIPE), key(3, { focus: 'page' })]],
  ["the shop's own script", [lost('http://shop.test/checkout.js'), deadPay]],
  ['a mail about the order', [pay(), posted('https://mail.test/send'), outcome('success')]],
  ['a copy of an order that the shop took', [pay(), post(2, 200), order, outcome('success')]],
  ['a pass', [lost(STRIPE), pay(), post(2, 200), outcome('success')]],
  [
    'a real decline',
    [pay('declined'), post(2, 402), lost('https://crm.test/lead', 'fetch', { method: 'POST' }), declined],
  ],
])('changes no verdict: %s', (_, facts) => expect(errorOf(facts)).toBeUndefined());

test('a blank page is not excused by a lost script, if it broke on something else', () => {
  const blankAfter = (message) => errorOf(lost('https://cdn.test/editor.js'), exception(message), missing(true));
  expect(blankAfter("Cannot read properties of null (reading 'useRef')")).toBeUndefined();
  expect(blankAfter('ReferenceError: Input is not defined')).toBeUndefined();
  expect(blankAfter('ReferenceError: Editor is not defined')?.message).toContain('cdn.test');
  expect(blankAfter("Cannot read properties of undefined (reading 'createClient')")?.message).toContain('cdn.test');
});

test('nor by a lost provider, if the checkout broke on a name of its own', () => {
  const blankAfter = (message) => errorOf(lost(STRIPE), exception(message), missing(true));
  expect(blankAfter('ReferenceError: Navbar is not defined')).toBeUndefined();
  expect(blankAfter('ReferenceError: Stripe is not defined')?.message).toContain('stripe');
});

test('names the service of the goods before the provider, when the shelves stayed empty', () => {
  const noGoods = goods.map((fact) => ({ ...fact, id: 10 }));
  expect(errorOf(lost(STRIPE), noGoods, moved('shop', 'look-around'), missing())?.message).toContain('api.store.test');
});

test('a ticket shop’s "/events" is no analytics, unless it is posted to', () => {
  const endAfter = (request) => errorOf(request, moved('shop', 'look-around'), missing());
  expect(endAfter(lost('https://db.test/v1/events', 'fetch'))?.message).toContain('db.test');
  expect(endAfter(posted('https://db.test/v1/events'))).toBeUndefined();
  expect(errorOf(pay(), posted('https://db.test/events/7/book'), stalled())?.message).toContain('db.test');
});

test('names the host that the order did not reach, before a provider that it never came to', () => {
  const unsent = order.map((fact) => ({ ...fact, id: 10 }));
  expect(errorOf(lost(STRIPE), pay(), unsent, outcome('error'))?.message).toContain('db.test');
});

test('an order is whatever Pay sent with the buyer’s street, unless it is a mail', () => {
  const street = { type: 'sent', id: 9, carries: ['address.line1'], details: [], items: [] };
  const thanksAfter = (url) => errorOf(pay(), posted(url), street, outcome('success'));
  expect(thanksAfter('https://forms.test/f/7')?.message).toContain('forms.test');
  expect(thanksAfter('https://mail.test/send')).toBeUndefined();
});

test('thanks for an order that only a chat’s link was to carry is an error', () => {
  const name = { type: 'typing', control: { name: 'Nome', field: 'name' }, length: 10, value: 'Ada Tester' };
  const opened = (url, ...more) => errorOf(name, pay(), more, lost(url, 'document'), outcome('success'));
  const withOrder = 'https://chat.test/send?text=Cliente%3A%20Ada%20Tester%0ABurger';
  expect(opened(withOrder)?.message).toContain('a page from chat.test');
  expect(opened('https://chat.test/send?text=Hello')).toBeUndefined();
  expect(opened(withOrder, post(2, 200))).toBeUndefined();
});

test('an Add on pages that never showed a price is no sign that the goods came', () => {
  const shown = (text) => ({
    type: 'scene',
    key: 'a',
    url: 'http://shop.test/',
    regions: [{ kind: 'page', controls: [{ name: 'Order now' }], lines: [{ text, role: 'text' }] }],
  });
  const after = (text) => errorOf(goods, shown(text), moved('shop', 'add-to-cart', 'add'), cartOpened, missing());
  expect(after('We deliver in 30 minutes')?.message).toContain('api.store.test');
  expect(after('Coffee $3.00')).toBeUndefined();
});

test.each([
  ['go-to-shelves', 'api.store.test'],
  ['sign-up', undefined],
])('a "Buy now" that left the buyer to %s puts the end down to %s', (tactic, host) => {
  const error = errorOf(goods, moved('shop', 'add-to-cart', 'add'), moved('shop', tactic), missing());
  expect(error?.message.match(/from (\S+),/)?.[1]).toBe(host);
});
