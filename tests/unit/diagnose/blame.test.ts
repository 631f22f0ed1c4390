import { expect, test } from 'vitest';
import {
  backFrom,
  dead,
  disabled,
  exhausted,
  guess,
  inStep,
  labelWith,
  move,
  scene,
  setback,
  toCart,
  twice,
} from './moves.js';
import { card, exception, key, pay, post, said, stalled, step, value, verdictOf, visit } from './timelines.js';

test.each([
  ['two presses that did nothing', 'dead-click at Checkout', twice(dead('Checkout')), exhausted],
  ['an Add that does nothing', 'dead-click at Add?', twice(dead('Add', { act: 'add' })), exhausted],
  [
    'a cart that never opens',
    'dead-click at Cart?',
    move('Add', { act: 'add' }),
    twice(dead('Cart', toCart)),
    exhausted,
  ],
  [
    'a cart that stays shut after a dead Add',
    'dead-click at Add?',
    twice([dead('Add', { act: 'add' }), dead('Cart', toCart)]),
    exhausted,
  ],
  [
    'an Add whose toast was not waited for',
    'not-found?',
    twice([move('Add', { act: 'add' }), said('Added to cart'), setback('Add')]),
    exhausted,
  ],
  ['a run that opens on a missing page', 'not-found?', said('404', 'heading'), said('Page not found'), exhausted],
  ['a Checkout that leads to one', 'exception', move('Checkout'), said('Page not found'), exhausted],
  [
    'a page that breaks whichever product is chosen',
    'exception',
    twice([move('Select', { act: 'click' }), exception('Button is not defined')]),
    { ...exhausted, blank: true },
  ],
  [
    'a covered cart icon, and a dead Checkout behind another',
    'dead-click at Checkout',
    dead('Cart', { act: 'click' }, { waitingFor: 'uncovered' }),
    twice(dead('Checkout')),
    exhausted,
  ],
  [
    'a page that opens on an error, whatever is tried there',
    'exception?',
    said('Unexpected application error', 'heading'),
    scene('start'),
    move('Help', { ...guess, act: 'click' }),
    exhausted,
  ],
  [
    'a page that breaks each time the buyer gets to it',
    'exception?',
    twice([move('Goods', { ...guess, act: 'click' }), exception('e.map is not a function'), said('Application error')]),
    move('About', { ...guess, act: 'click' }),
    exhausted,
  ],
  [
    'a disabled button that had led on before',
    'not-found?',
    move('Next'),
    backFrom('offer'),
    dead('Next', {}, disabled),
    exhausted,
  ],
  [
    'a sign-up that the server failed, and a tour afterwards',
    'server-error?',
    move('Join', { tactic: 'sign-up', confidence: 'likely' }),
    post(1, 500),
    move('About', { ...guess, act: 'click' }),
    { ...exhausted, exhausted: false },
  ],
  [
    'a cart under a floating button',
    'blocked at Cart?',
    dead('Cart', {}, { waitingFor: 'uncovered', cover: '<button>' }),
    exhausted,
  ],
  ['one press', 'not-found?', dead('Checkout'), exhausted],
  [
    'one press that sent something',
    'dead-click at Checkout',
    move('Checkout'),
    post(1, 200),
    setback('Checkout'),
    exhausted,
  ],
  ['a button that does not say it leads on', 'not-found?', twice(dead('Engage', guess)), exhausted],
  ['a form that still lacks something', 'not-found?', twice(dead('Next', {}, { lacking: ['Date'] })), exhausted],
  ['a login in the way', 'not-found?', twice(dead('Checkout')), { ...exhausted, exhausted: false }],
  [
    'a handler that throws',
    'exception at Checkout',
    move('Checkout'),
    exception('x'),
    setback('Checkout'),
    dead('Checkout'),
    exhausted,
  ],
  ['a step’s button that stays disabled', 'disabled-control at Next?', dead('Next', {}, disabled), exhausted],
  ['a Pay that stays disabled', 'disabled-control at Pay', dead('Pay', { act: 'pay' }, disabled), exhausted],
  [
    'one among plain choices',
    'disabled-control at Next?',
    { ...scene('cart'), regions: [{ kind: 'page', controls: [{ name: 'Early' }, { name: 'Late' }], lines: [] }] },
    dead('Next', { act: 'pay' }, disabled),
    exhausted,
  ],
  ['one that waits for goods', 'not-found?', dead('Next', { stage: 'shop' }, disabled), exhausted],
  [
    'one that was enabled, and then did nothing',
    'dead-click at Next',
    dead('Next', {}, disabled),
    twice(dead('Next')),
    exhausted,
  ],
  [
    'a dead Checkout, and then a covered Add',
    'dead-click at Checkout',
    twice(dead('Checkout')),
    dead('Add to cart', { act: 'add' }, { waitingFor: 'uncovered' }),
    exhausted,
  ],
  [
    'Checkout leading back to the shelves, twice',
    'redirect-loop at Checkout',
    twice([scene('shelves'), move('Cart', { act: 'click', scene: 'shelves' }), scene('cart'), move('Checkout')]),
    scene('shelves'),
    exhausted,
  ],
  [
    'a second step that leads back to the first, twice',
    'redirect-loop at Review',
    scene('cart'),
    move('Checkout'),
    twice([scene('one'), move('Next', inStep('one')), scene('two'), move('Review', inStep('two'))]),
    scene('one'),
    exhausted,
  ],
  [
    'a checkout that the buyer backed out of',
    'not-found?',
    twice(twice([scene('cart'), move('Checkout'), scene('one'), backFrom('one')])),
    exhausted,
  ],
  [
    'one that they left by the cart’s link',
    'not-found?',
    twice(twice([scene('cart'), move('Checkout'), scene('one'), move('Cart', { act: 'click', scene: 'one' })])),
    exhausted,
  ],
  [
    'two steps that they walked back through',
    'not-found?',
    twice(
      twice([
        [scene('cart'), move('Checkout'), scene('one'), move('Next', inStep('one'))],
        [scene('two'), backFrom('two'), scene('one'), backFrom('one')],
      ]),
    ),
    exhausted,
  ],
  [
    'a step after Pay that leads nowhere',
    'no-outcome at Pay?',
    move('Pay', { act: 'pay' }),
    pay(),
    visit('/'),
    exhausted,
  ],
  [
    'keys lost in a field that was typed into on a guess',
    'passed',
    move('Tip', guess),
    key(2, { focus: 'page' }),
    value(card, 'later', 'empty'),
  ],
  ['the same in a field that was asked for', 'dropped at Card number', move('Tip'), key(2, { focus: 'page' })],
  [
    'a spinner behind a link that was a guess',
    'not-found at Pay?',
    move('Story', guess),
    stalled({ busy: 'a spinner' }),
  ],
])('%s: %s', (_, label, ...pieces) => expect(labelWith(pieces)).toBe(label));

test('a dead control with a way round it is a finding, and no failure', () => {
  const onward = [move('Buy now'), move('Name', { act: 'fill', stage: 'checkout', scene: 'form' })];
  expect(verdictOf(twice(dead('Checkout')), onward)).toMatchObject({
    status: 'passed',
    findings: [{ category: 'warning', kind: 'dead-control', control: 'Checkout' }],
  });
});

test.each([
  [3, ['dead-click at Checkout', 'dead-control at Add']],
  [4, ['dead-click at Checkout']],
])('an Add that shows nothing, with a count of 3 before and %i after', (after, found) => {
  const counting = (count) => ({
    ...scene('shelf'),
    regions: [{ kind: 'page', controls: [{ name: `Cart ${count}`, means: 'cart' }], lines: [] }],
  });
  const add = dead('Add', { act: 'add', stage: 'shop' });
  const { findings } = verdictOf(counting(3), add, counting(after), twice(dead('Checkout')), exhausted);
  expect(findings.map(({ kind, control }) => `${kind} at ${control}`)).toEqual(found);
});

test.each([
  ['Your cart is empty', ['dead-control']],
  ['Total $9.00', []],
])('an Add that shows nothing, before a cart that says %s', (text, kinds) => {
  const cart = { ...scene('cart'), regions: [{ kind: 'page', controls: [], lines: [{ text, role: 'text' }] }] };
  const onward = move('Name', { act: 'fill', stage: 'checkout', scene: 'form' });
  const { findings } = verdictOf(twice([dead('Add', { act: 'add' }), cart]), onward);
  expect(findings.map(({ kind }) => kind)).toEqual(kinds);
});

test('a dead control is in doubt, if the buyer then went on and bought without it', () => {
  const boughtBy = (name) => [
    { type: 'recovery', method: 'refocus' },
    move(name),
    { type: 'recovery-end', method: 'refocus', worked: true },
  ];
  expect(labelWith(twice(dead('Buy now')), exhausted, boughtBy('Checkout'))).toBe('dead-click at Buy now?');
  expect(labelWith(twice(dead('Checkout')), exhausted, boughtBy('Checkout'))).toBe('dead-click at Checkout');
});

test('names the link and the address of a page that does not exist', () => {
  const facts = [move('Checkout'), visit('/till'), said('Page not found'), exhausted];
  expect(verdictOf(step(1, 'checkout'), facts).failure?.message).toContain('“Checkout” leads to /till');
});

test.each([
  ['https://cdn.tailwindcss.com/', 'blocked at Checkout?'],
  ['https://chat.test/widget.js', 'blocked at Checkout'],
])('a covered button on a page that lacks %s is %s', (url, label) => {
  const lost = [
    { type: 'request', id: 3, method: 'GET', url, resource: 'script' },
    { type: 'request-failed', id: 3, reason: 'net::ERR_BLOCKED_BY_CLIENT', background: true },
  ];
  expect(labelWith(visit('/'), lost, dead('Checkout', {}, { waitingFor: 'uncovered' }), exhausted)).toBe(label);
});

test.each([
  ['/#/login', 'dead-click at Confirm?'],
  ['/#/thanks', 'dead-click at Confirm'],
])('a press that only moves the address to %s is %s', (path, label) => {
  const control = { name: 'Confirm', stream: 'a', node: 7 };
  const press = [move('Confirm')[0], { type: 'click', control, clicks: 1 }];
  const facts = [visit('/'), press, visit(path), twice([press, setback('Confirm', { control })]), exhausted];
  expect(labelWith(facts)).toBe(label);
  expect(verdictOf(step(1, 'checkout'), facts).failure?.message).toContain(`changed the address to ${path}`);
});
