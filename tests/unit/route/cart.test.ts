import { expect, test } from 'vitest';
import { Buyer, button, dialog, field, form, group, header, link, product, scene, submit } from './scenes.js';
import { firstMoveIn, shelf } from './walks.js';

test('goes on from a cart that has dropped down in the header', () => {
  const open = scene('/', header(button('Cart'), button('Checkout')), 'Total $12.00', product('Mug'));
  expect(new Buyer().walks(shelf, open)).toEqual(['add Add to cart', 'go-on Checkout']);
});

test('opens the cart before it takes a header’s own Checkout', () => {
  const shut = scene('/', header(button('Cart'), button('Checkout')), product('Mug'));
  expect(new Buyer().walks(shut, shut)).toEqual(['add Add to cart', 'click Cart']);
});

test('a region’s filter and a bare box to subscribe make no checkout', () => {
  const home = scene(
    '/',
    group(field('Region'), button('Cart')),
    product('Mug'),
    group(field('Enter your email'), button('Subscribe')),
  );
  expect(new Buyer().walks(home, home)).toEqual(['add Add to cart', 'click Cart']);
});

test('leaves the filters behind a checkout’s dialog alone', () => {
  const stars = ['4 stars', '3 stars'].map((name) => field(name, { type: 'radio', group: 'stars' }));
  expect(firstMoveIn(stars, dialog('Total $12.00', button('Review order')))).toBe('go-on Review order');
});

test('in a drawer, passes over a coupon’s button and the Add of an extra', () => {
  const [coupon, next] = [form(field('Coupon code'), submit('Verify')), button('Arrange it', { priced: true })];
  const open = scene('/', product('Mug'), dialog(button('Add'), coupon, 'Total $12.00', next));
  const buyer = new Buyer();
  buyer.does(scene('/', dialog(product('Mug'))));
  expect(buyer.does(open)).toBe('go-on Arrange it');
});

test('says that the cart stayed empty, when that is why no checkout was found', () => {
  const page = scene('/', product('Mug'), product('Cup'), 'Your cart is empty');
  const buyer = new Buyer({ maySignUp: false });
  while (buyer.decide(page).act !== 'stop') buyer.does(page);
  expect(buyer.decide(page).wanted).toContain('the cart stays empty after “Add to cart”');
});

test.each([
  ['How do I place an order as a guest?', 'click Cart'],
  ['No account? Continue as a guest', 'go-on No account? Continue as a guest'],
])('beside “%s”, the move after Add is “%s”', (words, expected) => {
  const page = scene('/', header(link('Cart', '/cart')), product('Mug'), button(words));
  expect(new Buyer().walks(page, page).at(-1)).toBe(expected);
});

test('stays in the dialog that Add opened, though its own Add is still disabled', () => {
  const asking = scene(
    '/',
    header(link('Cart', '/cart')),
    product('Mug'),
    dialog(button('Add to bag', { disabled: true })),
  );
  expect(new Buyer().walks(shelf, asking).at(-1)).toBe('add Add to bag');
});
