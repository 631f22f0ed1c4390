import { expect, test } from 'vitest';
import { Buyer, button, header, heading, link, product, scene } from './scenes.js';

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
