import { describe, expect, it } from 'vitest';
import { typedDetails } from '../../../src/diagnose/order/typed.js';
import { meansSame } from '../../../src/recognize/order/recipient.js';
import { orderIn, parseBody } from '../../../src/recognize/order/sent.js';
import { bill, paid } from './orders.js';
import { labelOf, outcome, pay, step, timelineOf, verdictOf } from './timelines.js';

const click = (name) => ({ type: 'click', control: { name }, clicks: 1 });
const add = (name = 'Mug', rest = {}) => [
  {
    type: 'goods',
    candidates: [name],
    considered: ['Plate', 'Jug'],
    prices: [12],
    quantity: 1,
    options: [],
    inCart: 0,
    ...rest,
  },
  click('Add to cart'),
];
const badge = {
  type: 'scene',
  key: 'cart',
  url: '',
  regions: [{ kind: 'header', controls: [{ name: 'Cart (2)', means: 'cart' }], lines: [] }],
};
const wish = (...items) => ({ type: 'wish', items });
const sent = (body, typed = []) => ({
  type: 'sent',
  id: 1,
  ...orderIn(parseBody(typeof body === 'string' ? body : JSON.stringify(body)), typedDetails(timelineOf(typed))),
});
const asked = (rest, detail?) => ({
  type: 'provider',
  provider: 'stripe',
  activity: {
    kind: 'object',
    name: 'payment_intent',
    id: 'pi',
    asks: { amount: 1, currency: 'usd', ...rest },
    detail: JSON.stringify(detail),
  },
});
const confirmed = (rows) => bill(rows, 'confirmation');

describe('the goods', () => {
  it.each([
    ['Mug|Qty: 1|$12.00; Total|$12.00', 'passed'],
    ['Plate|Qty: 1|$20.00; Total|$20.00', 'wrong-order/goods'],
    ['Plate|$20.00; Total|$20.00', 'wrong-order/goods'],
    ['Sample thing|Qty: 2|$30.00; Total|$30.00', 'wrong-order/goods'],
    ['Stoneware cup|Qty: 1|$12.00; Total|$12.00', 'passed'],
    ['Plate|$20.00|>Add to cart; Total|$20.00', 'passed'],
    ['Total|$12.00; #You may also like; Plate|$20.00', 'passed'],
  ])('a mug is added, and the summary has %s: %s', (rows, label) =>
    expect(labelOf(add(), bill(rows), paid())).toBe(label),
  );

  it('are not known when the click missed its Add', () => {
    const stray = { type: 'stray-click', control: { name: 'Add to cart' } };
    const plate = bill('Plate|Qty: 1|$20.00; Total|$20.00');
    expect(labelOf(add(), stray, plate, paid())).toBe('passed');
    expect(labelOf(add(), stray, badge, plate, paid())).toBe('passed');
    expect(labelOf(add(), step(2, 'click'), stray, plate, paid())).toBe('wrong-order/goods');
  });

  it('are missed where rows with no stated quantity have neither the name nor the price', () => {
    expect(
      verdictOf(add(), bill('Vase|$9.00; Bowl|$20.00; Subtotal|$29.00; Total|$29.00'), paid()).failure,
    ).toMatchObject({
      kind: 'goods',
      needsReview: true,
    });
    const [cart, checkout] = [bill('Mug|$12.00; Total|$12.00'), bill('>Order now; Vase|$9.00; Total|$9.00')];
    expect(labelOf(add(), add('Cup'), cart, checkout, paid())).toBe('wrong-order/goods');
    for (const rows of ['Your mug|$29.00; Total|$29.00', 'Stoneware|$12.00; Total|$12.00', 'Total|$29.00'])
      expect(labelOf(add(), bill(rows), paid())).toBe('passed');
  });

  it('are missed when a second Add replaces the first', () => {
    const both = [wish({ name: 'Mug', quantity: 1 }, { name: 'Bowl', quantity: 1 }), add(), add('Bowl')];
    expect(labelOf(both, bill('Bowl × 1|$12.00; Total|$12.00'), paid())).toBe('wrong-order/goods');
    expect(labelOf(both, bill('Bowl × 1|$12.00; and 1 more; Total|$24.00'), paid())).toBe('passed');
  });

  it('are too many only if the cart is known to have been empty', () => {
    for (const [rows, label] of [
      ['Mug × 2|$24.00; Total|$24.00', 'wrong-order/quantity'],
      ['Vase|$9.00|$9.00 × 1; Mug|$24.00|$12.00 × 2; Total|$33.00', 'wrong-order/quantity'],
      ['Mug × 1|$12.00; Vase × 1|$9.00; Total|$21.00', 'wrong-order/goods'],
    ]) {
      expect(labelOf(add(), badge, bill(rows), paid())).toBe(label);
      expect(labelOf(add(), bill(rows), paid())).toBe('passed');
      expect(labelOf(add('Mug', { inCart: 1 }), badge, bill(rows), paid())).toBe('passed');
    }
  });

  it.each([
    [3, 'Mug × 2|$24.00; Vase × 1|$9.00; Total|$33.00', 'wrong-order/goods'],
    [4, 'Mug × 2|$24.00; Vase × 1|$9.00; Total|$33.00', 'passed'],
    [3, 'Mug × 3|$36.00; Vase × 1|$9.00; Total|$45.00', 'passed'],
    [3, 'Mug × 1|$12.00; Vase × 2|$18.00; Total|$30.00', 'passed'],
    [3, 'Mug × 1|$12.00; Total|$12.00', 'passed'],
  ])('a mug is added to a cart of 3, which then counts %i and lists %s: %s', (count, rows, label) => {
    const regions = [{ ...badge.regions[0], controls: [{ name: `Cart (${count})`, means: 'cart' }] }];
    expect(labelOf(add('Mug', { inCart: 3 }), { ...badge, regions }, bill(rows), paid())).toBe(label);
  });

  const move = (tactic, act = 'click', confidence = 'sure') => ({
    type: 'move',
    scene: 'shop',
    stage: 'shop',
    tactic,
    act,
    confidence,
    reason: '',
  });

  it('are too many also when Add was pressed again after a sign-up, unless a guess may have added one', () => {
    const tried = [move('add-to-cart', 'add'), add()];
    const twice = [tried, move('sign-up'), click('Sign up'), badge, tried];
    const more = bill('Mug × 1|$12.00; Vase × 1|$9.00; Total|$21.00');
    expect(verdictOf(twice, more, paid()).failure).toMatchObject({ kind: 'goods', needsReview: true });
    expect(labelOf(twice, bill('Mug × 2|$24.00; Total|$24.00'), paid())).toBe('passed');
    expect(labelOf(twice, move('look-around', 'click', 'guess'), click('+'), more, paid())).toBe('passed');
  });

  it('are in doubt when the product list never came and the cart was full all the same', () => {
    const lost = (resource) => [
      { type: 'request', id: 9, method: 'GET', url: 'http://localhost:8080/products', resource },
      { type: 'request-failed', id: 9, reason: 'net::ERR_CONNECTION_REFUSED' },
    ];
    const [shelves, mug] = [move('go-to-shelves'), bill('Mug × 1|$12.00; Total|$12.00')];
    expect(verdictOf(shelves, lost('xhr'), mug, paid()).failure).toMatchObject({ kind: 'goods', needsReview: true });
    expect(labelOf(shelves, lost('image'), mug, paid())).toBe('passed');
    expect(labelOf(shelves, lost('xhr'), add(), mug, paid())).toBe('passed');
    expect(labelOf(lost('xhr'), mug, paid())).toBe('passed');
  });

  it('get a warning when the price has changed on the way', () =>
    expect(verdictOf(add(), bill('Mug × 1|$15.00; Total|$15.00'), paid())).toMatchObject({
      status: 'passed',
      findings: [{ kind: 'other-price', needsReview: true }],
    }));
});

describe('the quantity', () => {
  const five = [wish({ name: 'Mug', quantity: 5 }), add('Mug', { quantity: 5 })];

  it.each([
    ['in the summary', [bill('Mug × 1; Total|$12.00'), paid()]],
    ['by the price alone', [bill('Mug|$12.00; Total|$12.00'), paid()]],
    ['in a stepper', [bill('Mug|>−|4|>+|$48.00; Total|$48.00'), paid()]],
    ['in the confirmation', [bill('Mug × 5; Total|$60.00'), paid(confirmed('1 × Mug'))]],
    ['in a request with ids', [paid(sent({ items: [{ id: 7, qty: 1 }] }))]],
    ['in a form', [paid(sent('items[0][name]=Mug&items[0][quantity]=1'))]],
    ['at the provider', [paid(asked({ lines: [{ name: 'Mug', quantity: 1, amount: 1200 }] }))]],
  ])('is wrong %s', (_, facts) => expect(labelOf(five, facts)).toBe('wrong-order/quantity'));

  it.each([
    ['as stated', [bill('Mug|Quantity|5|$60.00; Total|$60.00'), paid()]],
    ['over two rows', [bill('Mug × 2|$24.00; Mug × 3|$36.00; Total|$60.00'), paid()]],
    ['beside a size', [bill('Mug|10 x 12 cm|Qty: 5|$60.00; Total|$60.00'), paid()]],
    ['as one line at the price of five', [paid(asked({ lines: [{ name: 'Mug', quantity: 1, amount: 6000 }] }))]],
  ])('is right %s', (_, facts) => expect(verdictOf(five, facts)).toMatchObject({ status: 'passed', unchecked: [] }));

  it('is unchecked when no page states it, or a later click may have changed it', () => {
    expect(verdictOf(five, bill('Total|$60.00'), paid()).unchecked).toEqual(['order']);
    const lowered = verdictOf(five, step(2, 'click'), click('−'), bill('Mug × 4|$48.00; Total|$48.00'), paid());
    expect(lowered).toMatchObject({ status: 'passed', unchecked: ['order'] });
  });

  it('is not taken for one, where the price of five was shown beside Add', () => {
    const atLeastFive = add('Mug', { quantity: 5, prices: [12, 60] });
    expect(labelOf(atLeastFive, bill('Mug|$12.00 a piece; Total|$60.00'), paid())).toBe('passed');
  });

  it('is marked for review when the control never took it', () =>
    expect(
      verdictOf(wish({ name: 'Mug', quantity: 5 }), add(), bill('Mug × 1; Total|$12.00'), paid()).failure,
    ).toMatchObject({ kind: 'quantity', needsReview: true }));
});

it.each([
  ['Size: L', 'passed'],
  ['Large', 'passed'],
  ["Men's, 2 m of yarn", 'passed'],
  ['Size: M', 'wrong-order/option'],
  ['Blue / S', 'wrong-order/option'],
])('L is chosen, and the row says %s: %s', (words, label) => {
  const options = [{ value: 'L', candidates: ['S', 'M', 'L'] }];
  expect(labelOf(add('Mug', { options }), bill(`Mug|${words}|$12.00; Total|$12.00`), paid())).toBe(label);
});

it.each([
  ['Delivery: Express', 'passed'],
  ['Our standard terms apply', 'passed'],
  ['Delivery: Standard', 'wrong-order/option'],
  ['Standard shipping|$5.00', 'wrong-order/option'],
])('Express is chosen, and the confirmation says %s: %s', (rows, label) => {
  const options = [{ value: 'Express (1 day) $9.00', candidates: ['Standard - $5.00', 'Express (1 day) $9.00'] }];
  expect(labelOf({ ...bill('Total|$21.00'), options }, paid(confirmed(rows)))).toBe(label);
});

describe('the recipient', () => {
  const type = (name, field, value) => [
    { type: 'typing', control: { name, field }, length: 1, value },
    { type: 'value', control: { name, field }, when: 'typed', match: 'same', length: 1, value },
  ];
  const buyer = [
    type('Name', 'name', 'Ada Tester'),
    type('Email', 'email', 'ada@example.com'),
    type('Billing address', 'address.line1', '12 Market Street'),
    type('ZIP', 'address.postalCode', '02134'),
  ];

  it.each([
    [
      'name',
      'Ada Tester',
      ['TESTER, Ada', 'Ms A. Tester', 'Ada', 'A*** T***'],
      ['Ada Ada', 'Ada undefined', 'John Doe'],
    ],
    ['name', 'José Müller', ['Jose Mueller'], ['JosÃ© MÃ¼ller']],
    [
      'address.line1',
      '12 Market Street',
      ['12 MARKET ST', 'Market St. 12, Suite 4'],
      ['21 Market Street', '12 Main Street'],
    ],
    ['address.postalCode', '02134', ['02134-1001'], ['2134', '02143']],
    ['phone', '0171 5550132', ['+49 171 555-0132'], ['555 0100']],
    ['email', 'Ada@example.com', ['ada@example.com', 'a***@example.com'], ['test@example.com']],
  ] as const)('tells tidying of a %s from a change', (field, typed, tidied, changed) =>
    expect([...tidied, ...changed].filter((shown) => meansSame(field, typed, shown))).toEqual(tidied),
  );

  it.each([
    [{ customer: { name: 'ADA TESTER', address: '12 Market St', zip: '02134' } }, 'passed'],
    [{ name: 'Pro plan', price: 12, email: 'ada@example.com' }, 'passed'],
    [{ shipping: { name: 'Standard' }, store: { address: '1 Depot Road', email: 'ada@example.com' } }, 'passed'],
    [{ email: 'ada@example.com', address: '', note: 'To 12 Market Street' }, 'passed'],
    [{ shipping: { name: 'Jenny Rosen', address: { line1: '510 Townsend St' } } }, 'wrong-order/recipient'],
    [{ email: 'ada@example.com', zip: 2134 }, 'wrong-order/recipient'],
    ['email=ada%40example.com&address=undefined', 'wrong-order/recipient'],
  ])('is sent as %j: %s', (body, label) => expect(labelOf(buyer, paid(sent(body, buyer)))).toBe(label));

  it('is all that is kept of a body', () => {
    const body = {
      email: 'ada@example.com',
      password: 'hunter22',
      card: { name: 'Ada Tester', number: '4242', cvc: '737' },
    };
    expect(sent(body, buyer)).toMatchObject({ details: [{ name: 'email', value: 'ada@example.com' }], items: [] });
  });

  it('is compared with what the provider holds', () => {
    expect(labelOf(buyer, paid(asked({}, { receipt_email: 'test@example.com' })))).toBe('wrong-order/recipient');
    expect(labelOf(buyer, paid(asked({}, { receipt_email: 'ada@example.com' })))).toBe('passed');
  });

  it.each([
    ['#Shipping address|Ada Tester|12 Market St|Boston, MA 02134-1001', 'passed'],
    ['Questions? Write to help@shop.test; Visit us at 5 Mill Lane', 'passed'],
    ['Delivery to your door in 3 business days', 'passed'],
    ['#Pick up at|5 Mill Lane', 'passed'],
    ['A receipt was sent to john@example.com', 'wrong-order/recipient'],
    ['Ship to: John Doe, 12 Market Street', 'wrong-order/recipient'],
    ['#Delivery address|123 Main St|New York, NY 10001', 'wrong-order/recipient'],
    ['#Delivery address|••• Main St', 'wrong-order/recipient'],
    ['#Delivery address|••• Market St', 'passed'],
  ])('is confirmed as %s: %s', (rows, label) => expect(labelOf(buyer, paid(confirmed(rows)))).toBe(label));

  it('is the shipping address, as the buyer left it', () => {
    const second = type('Shipping address', 'address.line1', '7 Harbour Road');
    const box = (value) => ({ type: 'choose', control: { name: 'Ship to a different address' }, value });
    const to = (street, ...facts) => labelOf(buyer, facts, paid(confirmed(`Ship to: ${street}`)));
    const apart = [box('checked'), second];
    expect([to('7 Harbour Road', apart), to('12 Market Street', apart)]).toEqual(['passed', 'wrong-order/recipient']);
    const joined = [apart, box('unchecked')];
    expect([to('12 Market Street', joined), to('7 Harbour Road', joined)]).toEqual(['passed', 'wrong-order/recipient']);
    expect(to('12 Market Street', type('Billing address', 'address.line1', '9 Elm Road'))).toBe(
      'wrong-order/recipient',
    );
  });
});

it.each([
  ['covered', false],
  ['transparent', false],
  ['dimmed', true],
  ['far', true],
])('an answer that is %s leaves the buyer stuck', (hiding, needsReview) =>
  expect(
    verdictOf(pay('declined'), outcome('declined'), { type: 'unseen', text: 'Declined', hiding }).failure,
  ).toMatchObject({ category: 'stuck', kind: 'unseen-message', control: 'Pay', needsReview }),
);

describe('a page that is a picture of a shop', () => {
  const from = (name, price) => add('Mug', { prices: [12], opened: { candidates: [name], prices: [price] } });
  const summary = 'Mug|× 1|$12.00; Total|$12.00';

  it.each([
    ['another name and price', from('Teapot', 30), summary, 'wrong-order/goods'],
    ['a longer name', from('Mug, glazed', 30), summary, 'passed'],
    ['another name at that price', from('Best seller', 12), summary, 'passed'],
    ['the seller, whom the summary names', from('Clay Studio', 30), `Sold by Clay Studio; ${summary}`, 'passed'],
  ])('sells a mug behind a card with %s', (_, goods, rows, label) =>
    expect(labelOf(goods, bill(rows), paid())).toBe(label),
  );

  const checkout = (labels, ...controls) => ({
    type: 'scene',
    key: 'a',
    url: 'http://shop.test/checkout',
    regions: [{ kind: 'page', controls, lines: labels.map((text) => ({ text, role: 'text' })) }],
  });
  const starred = ['Name *', 'Street *', 'Email *'];

  it.each([
    ['has required labels and no field', checkout(starred), 'wrong-order/recipient'],
    ['has fields that were filled in beforehand', checkout(starred, { name: 'Name', means: 'field name' }), 'passed'],
    ['only has footnotes', checkout(['Free delivery*', '$12.00*', 'Tax included*']), 'passed'],
  ])('%s', (_, scene, label) => expect(labelOf(scene, paid())).toBe(label));
});

it('judges the goods by the Add that filled the cart, when an earlier one left it empty', () => {
  const lines = [{ text: 'Your cart is empty', role: 'text' }];
  const empty = {
    type: 'scene',
    key: 'a',
    url: 'http://shop.test/cart',
    regions: [{ kind: 'page', controls: [], lines }],
  };
  const onShelf = (name) => add(name, { prices: [12], considered: ['Jug', 'Vase'] });
  const confirming = (rows) => labelOf(onShelf('Cup'), empty, onShelf('Mug'), paid(bill(rows, 'confirmation')));
  expect(confirming('Jug|× 1|$30.00; Total|$30.00')).toBe('wrong-order/goods');
  expect(confirming('Mug|× 1|$12.00; Total|$12.00')).toBe('passed');
});
