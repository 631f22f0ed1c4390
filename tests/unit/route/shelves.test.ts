import { expect, test } from 'vitest';
import { stillAsked } from '../../../src/route/scene/asked.js';
import { withCardIconsAsAdds } from '../../../src/route/scene/card-icons.js';
import { Buyer, button, field, form, header, heading, link, product, scene, submit } from './scenes.js';
import { afterEmptyCart, shelf } from './walks.js';

test('looks behind an icon with no name, and leaves the Checkout of an empty cart alone', () => {
  const scanner = scene('/', 'Your cart is empty', button('Checkout'), button(''));
  const buyer = new Buyer();
  expect(buyer.decide(scanner)).toMatchObject({ act: 'click', control: { description: { text: '' } } });
  expect(buyer.walks(scanner, shelf)).toEqual(['click', 'add Add to cart']);
});

test('opens the product’s own page when the list’s Add is dead', () => {
  expect(afterEmptyCart('ignored')).toEqual(['click Cart', 'click Mug $12.00']);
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

test('does not take a catalogue’s next page for the way on', () => {
  const paged = scene('/', header(link('Cart', '/cart')), product('Mug'), button('1'), button('2'), button('Next'));
  expect(new Buyer().walks(paged, paged)).toEqual(['add Add to cart', 'click Cart']);
});

test('opens a product’s card before a button that only stands near prices', () => {
  const small = scene(
    '/',
    button('Messages', { priced: true }),
    button('Plain cotton shirt, in white and black $12.00', { priced: true }),
  );
  expect(new Buyer().does(small)).toBe('click Plain cotton shirt, in white and black $12.00');
});

test('takes a ticket when the total was only a fee', () => {
  const tickets = scene('/match', button('Increase'), 'Total $2.00', button('Checkout'));
  const buyer = new Buyer();
  buyer.does(tickets, 'refused', { objections: [{ text: 'Select at least one ticket', meaning: 'invalid' }] });
  expect(buyer.does(tickets)).toBe('click Increase');
});

test('chooses the only size when Add asks for one', () => {
  const saree = scene('/saree', button('Free size'), product('Saree'));
  const buyer = new Buyer();
  buyer.does(saree, 'refused', { objections: [{ text: 'Please select a size', meaning: 'invalid' }] });
  expect(buyer.does(saree)).toBe('click Free size');
});

test('adds by a plus that each price has, though no card is drawn around it', () => {
  const rows = ['Tea', 'Rice', 'Salt'].map((name) => [name, '$2.00', button('+')]);
  expect(new Buyer().does(scene('/', rows))).toBe('add +');
});

test('a "Purchase" beside an Add that was never pressed still lacks something to buy', () => {
  const page = scene('/mug', field('Full name'), button('Purchase'), 'Total $12.00', button('Add to cart'));
  const buyer = new Buyer();
  buyer.journey.start = { ...buyer.journey.start, items: [], inCheckout: true };
  buyer.decide(page);
  expect(stillAsked(buyer.situation, page.actions[0])).toEqual(['something to buy']);
});

test('skips a welcome tour', () =>
  expect(new Buyer().does(scene('/welcome', heading('Hello'), button('Skip')))).toBe('click Skip'));

test('chooses a model where the first step of a product waits for one, and goes on', () => {
  const step = (isChosen) =>
    scene(
      '/build',
      field('Low top, from $90.00', { type: 'radio', group: 'model', checked: isChosen }),
      button('Size guide', { priced: true }),
      button(isChosen ? 'Continue' : 'Select a model', { disabled: !isChosen }),
    );
  expect(new Buyer().walks(step(false), step(true))).toEqual(['tick Low top, from $90.00', 'go-on Continue']);
});

test('does not take the samples in a cart that has just come up for its own goods', () => {
  const home = scene('/', header(link('Cart 4', '/cart')), product('Mug'));
  expect(new Buyer().walks(scene('/welcome', button('Skip')), home)).toEqual(['click Skip', 'add Add to cart']);
});

test('picks the day that a chosen card asks for', () => {
  const places = scene('/book', button('Lakeside $12.00', { priced: true }));
  const days = scene('/book', button('Our story'), button('Pick a date'));
  expect(new Buyer().walks(places, days)).toEqual(['click Lakeside $12.00', 'choose Pick a date']);
});

test.each([
  [3, ['cart', 'add-to-cart', 'add-to-cart', 'add-to-cart']],
  [1, ['cart', 'cart']],
])('a cart’s icon on %i cards, and another above them, mean %j', (count, meanings) => {
  const icon = (hints) => button('', { hints: `${hints} shopping-cart`, priced: true });
  const { actions } = scene('/', icon('top'), Array(count).fill(icon('round')));
  expect(withCardIconsAsAdds(actions).map(({ intent }) => intent)).toEqual(meanings);
});

test('scrolls through a page that a card opened, before it goes back to the shelves', () => {
  const menu = header(link('Products', '/products'));
  const ranges = scene('/', menu, link('Stone', '/products/stone'));
  const buyer = new Buyer();
  expect(buyer.does(ranges)).toBe('click Stone');
  expect(buyer.decide(scene('/products/stone', menu, heading('Stone'))).act).toBe('scroll');
});

test('picks a day and a time before it confirms a booking', () => {
  const slots = ['Oct 22', 'Oct 23', '07:00 am', '09:00 am'].map((text) => button(text));
  const booking = scene('/tour', heading('Sunrise'), slots, 'Total $12.00', button('Continue'));
  expect(new Buyer().walks(booking, booking, booking)).toEqual(['click Oct 22', 'click 07:00 am', 'go-on Continue']);
});

test('takes a lone email under the shelves for a newsletter, though its button could buy a plan', () => {
  const news = form(field('Dirección de email'), submit('Suscribirse'));
  const page = scene('/', header(link('Cart', '/cart')), product('Mug'), button('Siguiente'), news);
  expect(new Buyer().walks(page, page)).not.toContain('fill Dirección de email');
});
