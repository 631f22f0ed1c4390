import { expect, test } from 'vitest';
import { stillAsked } from '../../../src/route/scene/asked.js';
import { fieldsMeant } from '../../../src/route/scene/refusals.js';
import { Buyer, button, buyersForm, dialog, field, group, heading, product, row, scene, toast } from './scenes.js';
import { cart, firstMoveIn, movesIn, shelf } from './walks.js';

test('tries a plain button on a step that has no other way on', () => {
  expect(firstMoveIn(heading('Checkout'), 'Total $12.00', button('Find my door'))).toBe('click Find my door');
});

test('leaves it alone where no order is shown', () => {
  expect(firstMoveIn(heading('Checkout'), button('Find my door'))).toBe('back');
});

test('pays with a button that approves, where none says Pay', () => {
  expect(firstMoveIn('Total $12.00', button('Approve payment ($12.00)'), button('Leave'))).toBe(
    'pay Approve payment ($12.00)',
  );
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

test('picks from a row of plain choices in a form whose button stays disabled', () => {
  const slots = row('Delivery', button('Monday morning'), button('Friday evening'));
  const details = scene(
    '/checkout',
    row('Language', button('Welsh'), button('Irish')),
    buyersForm(slots, button('Continue', { disabled: true })),
  );
  const buyer = new Buyer();
  buyer.walks(shelf, cart, details);
  buyer.does(details, 'disabled');
  expect(buyer.does(details)).toBe('click Monday morning');
});

test('does not take gift wrap with a card for a way to pay', () => {
  const wrap = button('Gift wrap in tissue paper, with a ribbon and a card');
  expect(firstMoveIn(buyersForm(wrap, button('Pay')))).toBe('fill Full name, Email, Address');
});

test('tries the form’s other button before it gives up on a disabled one', () => {
  const details = scene('/checkout', buyersForm(button('Work out the postage'), button('Pay', { disabled: true })));
  const buyer = new Buyer();
  buyer.walks(shelf, cart, details);
  buyer.does(details, 'disabled');
  expect(buyer.does(details)).toBe('click Work out the postage');
});

test('declines an offer that is a step of its own', () => {
  expect(firstMoveIn(heading('Lockers'), button('Yes, book a locker'), button('No thanks'))).toBe('click No thanks');
});

test.each(['Let’s do this — $12.00', 'Let’s do this'])(
  'takes “%s” in the cart’s drawer before a banner’s Pay behind it',
  (words) => {
    const drawer = dialog('Total $12.00', button(words, { priced: true }), button('Write a wish'));
    const open = scene('/', button('Place your order'), product('Mug'), drawer);
    expect(new Buyer().walks(shelf, open).at(-1)).toBe(`go-on ${words}`);
  },
);

test('has a postcode looked up, where a step asks for nothing else', () =>
  expect(movesIn(2, group(field('Postcode'), button('Search')))).toEqual(['fill Postcode', 'go-on Search']));

test.each([
  [['UPI', 'Cash on delivery'], 'tick Cash on delivery'],
  [['Cash on delivery', 'UPI'], 'pay Place order'],
  [['Pay online', 'Cash on delivery'], 'pay Place order'],
  [['UPI', 'Cash on delivery', 'Card'], 'tick Card'],
])('of the methods %s, with the first chosen: %s', (methods, move) => {
  const radios = methods.map((name, at) => field(name, { type: 'radio', group: 'way', checked: at === 0 }));
  expect(movesIn(1, radios, button('Place order'))).toEqual([move]);
});

test.each([
  ['* Please select a carrier first', ['* Please select a carrier first']],
  ['Please fill in every field', []],
])('a disabled button with “%s” under it waits for %s', (hint, asked) => {
  const caption = { is: 'line', role: 'control', text: 'Continue' };
  const page = scene('/checkout', 'Total $12.00', button('Continue', { disabled: true }), caption, hint);
  const buyer = new Buyer();
  buyer.walks(shelf, shelf, cart, page);
  expect(stillAsked(buyer.situation, page.actions[0])).toEqual(asked);
});

test('pays, and does not press the number of the step that it is on', () =>
  expect(firstMoveIn(button('3 Review'), 'Total $12.00', button('Place order'))).toBe('pay Place order'));

test('buys with a button that also names cash on delivery', () =>
  expect(new Buyer().does(scene('/', product('Mug', button('Order now, cash on delivery'))))).toBe(
    'add Order now, cash on delivery',
  ));

test.each([
  ['I agree to the Terms', true],
  ['Send me offers', false],
])('a disabled Pay waits for the nameless button before “%s”: %s', (caption, isTicked) => {
  const details = scene('/checkout', buyersForm(button('', { caption }), button('Pay', { disabled: true })));
  const buyer = new Buyer();
  buyer.walks(shelf, cart, details);
  buyer.does(details, 'disabled');
  expect(buyer.decide(details).tactic === 'tick-drawn-box').toBe(isTicked);
});

test('chooses the address that it has saved, where Continue waits for that', () => {
  const page = (...parts) => scene('/checkout', 'Total $12.00', parts, button('Continue', { disabled: true }));
  const entry = page(group(field('Full name'), field('Street'), field('City'), button('Save address')));
  const book = page(button('Ada, x, Chicago', { tag: 'div' }), button('Add new address'));
  const buyer = new Buyer();
  buyer.walks(shelf, shelf, cart, entry, entry);
  expect([buyer.does(book, 'disabled'), buyer.does(book)]).toEqual(['go-on Continue', 'click Ada, x, Chicago']);
});

test('ties a refusal to the field that it calls by most of its name', () => {
  const page = scene('/checkout', field('Full name'), field('Wallet phone number'), field('House number'));
  const meant = (text) => fieldsMeant({ text, frameId: 0 }, page).map(({ ref }) => ref.name);
  expect(meant('Please enter a valid Wallet number')).toEqual(['Wallet phone number']);
  expect(meant('Please enter a valid number')).toEqual([]);
});

test('turns to the first tab for a field that Pay misses', () => {
  const tab = (name, selected) => button(name, { role: 'tab', selected });
  const page = scene('/checkout', tab('You', false), tab('Sum', true), 'Total $12.00', button('Pay'));
  const buyer = new Buyer();
  buyer.walks(shelf, shelf, cart);
  buyer.does(page, 'refused', { objections: [{ text: 'Please enter your phone number', role: 'alert' }] });
  expect(buyer.does(page)).toBe('click You');
});
