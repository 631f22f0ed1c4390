import { expect, test } from 'vitest';
import { stillAsked } from '../../../src/route/scene/asked.js';
import { Buyer, button, buyersForm, dialog, field, header, heading, link, product, scene, toast } from './scenes.js';

const shelf = scene('/', header(link('Cart', '/cart')), product('Mug'));
const cart = scene('/cart', heading('Your cart'), 'Total $12.00', button('Checkout'));

test('goes on from a cart that has dropped down in the header', () => {
  const open = scene('/', header(button('Cart'), button('Checkout')), 'Total $12.00', product('Mug'));
  expect(new Buyer().walks(shelf, open)).toEqual(['add Add to cart', 'go-on Checkout']);
});

test('opens the cart before it takes a header’s own Checkout', () => {
  const shut = scene('/', header(button('Cart'), button('Checkout')), product('Mug'));
  expect(new Buyer().walks(shut, shut)).toEqual(['add Add to cart', 'click Cart']);
});

const firstMoveIn = (...parts) => new Buyer().walks(shelf, shelf, cart, scene('/checkout', ...parts)).at(-1);

test('tries a plain button on a step that has no other way on', () => {
  expect(firstMoveIn(heading('Checkout'), 'Total $12.00', button('Choose address'))).toBe('click Choose address');
});

test('leaves it alone where no order is shown', () => {
  expect(firstMoveIn(heading('Checkout'), button('Choose address'))).toBe('back');
});

test('looks behind an icon with no name, and leaves the Checkout of an empty cart alone', () => {
  const scanner = scene('/', 'Your cart is empty', button('Checkout'), button(''));
  const buyer = new Buyer();
  expect(buyer.decide(scanner)).toMatchObject({ act: 'click', control: { description: { text: '' } } });
  expect(buyer.walks(scanner, shelf)).toEqual(['click', 'add Add to cart']);
});

test('pays with a button that approves, where none says Pay', () => {
  expect(firstMoveIn('Total $12.00', button('Approve payment ($12.00)'), button('Leave'))).toBe(
    'pay Approve payment ($12.00)',
  );
});

const list = (...parts) =>
  scene(
    '/',
    header(button('Cart'), link('Register', '/join')),
    ['Mug', 'Cup', 'Jug'].map((name) => [link(`${name} $12.00`, `/${name}`, { priced: true }), product(name)]),
    parts,
  );
const emptyDrawer = list(dialog('Your cart is empty', button('Close')));

/** The moves that follow two Adds which left the cart empty. */
function afterEmptyCart(effect) {
  const buyer = new Buyer();
  const page = () => (buyer.journey.turns.at(-1)?.move.tactic === 'open-cart' ? emptyDrawer : list());
  const adds = () => buyer.journey.turns.filter(({ move }) => move.act === 'add').length;
  const step = () => buyer.does(page(), buyer.decide(page()).act === 'add' ? effect : 'done');
  while (adds() < 2) step();
  return [step(), step()];
}

test('opens the product’s own page when the list’s Add is dead', () => {
  expect(afterEmptyCart('ignored')).toEqual(['click Cart', 'click Mug $12.00']);
});

test('signs up when Add answers and the cart stays empty', () => {
  expect(afterEmptyCart('done')).toEqual(['click Cart', 'click Register']);
});

test('picks a day in each of two calendars', () => {
  const month = (nth) => [
    button('Go to next month'),
    Array.from({ length: 30 }, (_, day) => button(String(day + 1), { ref: { name: `${day + 1}/${nth}` } })),
  ];
  const stay = scene('/', month('in'), month('out'), 'Total $0.00', button('Continue', { disabled: true }));
  const buyer = new Buyer();
  const moves = Array.from({ length: 7 }, () =>
    buyer.does(stay, buyer.decide(stay).act === 'go-on' ? 'disabled' : 'done'),
  );
  expect(moves.filter((move) => move.startsWith('click'))).toEqual(['click 29/out', 'click 30/out', 'click 29/in']);
});

test('a button that is disabled under a total of nothing is right to wait, though a form is filled in', () => {
  const buyer = new Buyer();
  buyer.walks(shelf, cart, scene('/checkout', buyersForm(button('Continue'))));
  const unchosen = scene('/dates', 'Total $0.00', button('Continue', { disabled: true }));
  const { control } = buyer.decide(unchosen);
  expect(stillAsked(buyer.situation, control)).toEqual(['something to buy']);
});

test('leaves the box of a floating chat alone', () => {
  const chat = { is: 'region', kind: 'banner', parts: [field('Your phone or question'), button('')] };
  expect(new Buyer().does(scene('/', chat, button('Continue')))).toBe('go-on Continue');
});

test('fills in the form before a method’s button that also sends it', () => {
  const details = scene('/', field('Full name'), field('Email'), button('Mobile money'), button('Credit card'));
  const booked = scene('/done', toast('Booking confirmed', { role: 'heading' }));
  expect(new Buyer().walks(details, details, booked)).toEqual(['fill Full name, Email', 'click Credit card', 'paid']);
});

test('pays with the review’s own button, whatever its words', () => {
  const details = scene('/checkout', button('Rewards'), buyersForm(button('Continue')));
  const review = scene('/review', 'Total $12.00', button('Seal the deal'), button('Rewards'));
  expect(new Buyer().walks(shelf, cart, details, details, review).at(-1)).toBe('pay Seal the deal');
});

test('does not raise the quantity because the server failed', () => {
  const drawer = scene('/cart', button('Increase'), button('Checkout'));
  const buyer = new Buyer();
  buyer.does(shelf);
  buyer.does(drawer, 'refused', { objections: [{ text: 'Checkout failed', meaning: 'error' }] });
  expect(buyer.does(drawer)).not.toBe('click Increase');
});
