import { describe, expect, test } from 'vitest';
import {
  Buyer,
  button,
  buyersForm,
  dialog,
  field,
  form,
  group,
  heading,
  link,
  product,
  scene,
  submit,
} from './scenes.js';
import { cart, checkout, inCheckout, shelf } from './walks.js';

describe('a form that will not go on', () => {
  test('gets an address from its suggestions', () => {
    const [buyer, objections] = [inCheckout(), [{ text: 'Choose an address from the list', role: 'alert' }]];
    buyer.does(checkout);
    buyer.does(checkout, 'refused', { objections });
    expect(buyer.walks(checkout, checkout)).toEqual(['suggest Address', 'pay Place order']);
  });

  test('gets an address for its empty book, which is saved before paying', () => {
    const page = (...parts) =>
      scene('/checkout', button('Add new address'), 'Total $12.00', button('Place order'), parts);
    const entry = page(dialog(form(field('Street'), field('City'), submit('Save'))));
    const buyer = inCheckout();
    buyer.does(page(), 'refused', { objections: [{ text: 'Please select an address', role: 'alert' }] });
    expect(buyer.walks(page(), entry, entry, page())).toEqual([
      'click Add new address',
      'fill Street, City',
      'go-on Save',
      'pay Place order',
    ]);
  });

  test('has a part corrected and saved again, when saving it was refused', () => {
    const page = scene(
      '/checkout',
      group(field('Postcode'), button('Confirm delivery')),
      'Total $12.00',
      button('Pay', { disabled: true }),
    );
    const buyer = inCheckout();
    buyer.does(page);
    buyer.does(page, 'disabled');
    expect([
      buyer.does(page, 'refused', { objections: [{ text: 'Enter a valid postcode', role: 'alert' }] }),
      ...buyer.walks(page, page),
    ]).toEqual(['click Confirm delivery', 'retype Postcode', 'click Confirm delivery']);
  });

  test('has the field corrected that its message names, and not the one that it stands under', () => {
    const page = scene('/checkout', form(field('Address'), field('Phone'), 'Total $12.00', submit('Place order')));
    const objections = [{ text: 'Address is too short', role: 'field', frameId: 0, near: page.fields[1].id }];
    const buyer = inCheckout();
    buyer.does(page);
    buyer.does(page, 'refused', { objections });
    expect(buyer.walks(page)[0]).toMatch(/ Address$/);
  });

  test('is pressed twice, and then no button that does not buy', () => {
    const page = scene('/checkout', buyersForm(submit('Place order')), button('Gift ideas'));
    const buyer = inCheckout();
    buyer.does(page);
    expect([1, 2, 3].map(() => buyer.does(page, 'ignored'))).toEqual([
      'pay Place order',
      'pay Place order',
      'stop a way to go on or to pay',
    ]);
  });

  test('is not filled in again when Pay only starts it afresh', () => {
    const first = scene('/checkout', buyersForm(submit('Continue')));
    const second = scene('/checkout', form(field('Card number'), submit('Pay now')));
    expect(inCheckout().walks(first, first, second, second, first).at(-1)).toMatch(/^stop/);
  });
});

describe('dead ends', () => {
  test('of many dead Donate buttons, only a few are pressed', () => {
    const page = scene(
      '/',
      ['Wells', 'Books', 'Meals', 'Trees'].map((name) => product(name, button('Donate'))),
    );
    const buyer = new Buyer();
    const moves = [1, 2, 3, 4, 5].map(() => buyer.does(page, 'ignored'));
    expect(moves).toEqual([...Array(4).fill('pay Donate'), 'stop a product to buy']);
  });

  test('a list’s Add is dead, so the product’s own page is tried', () => {
    const list = scene(
      '/',
      ['Mug', 'Jug', 'Cup', 'Pot'].map((name) => product(name)),
      link('Mug', '/products/mug'),
    );
    const buyer = new Buyer();
    expect([
      ...[1, 2, 3].map(() => buyer.does(list, 'ignored')),
      ...buyer.walks(list, scene('/products/mug', product('Mug'))),
    ]).toEqual([...Array(3).fill('add Add to cart'), 'click Mug', 'add Add to cart']);
  });

  test('a Book that does nothing, where there is no cart, is pressed twice', () => {
    const [buyer, room] = [new Buyer(), scene('/', product('Loft', button('Book now')))];
    expect([1, 2, 3].map(() => buyer.does(room, 'ignored'))).toEqual([
      'add Book now',
      'add Book now',
      'stop a product to buy',
    ]);
  });

  test.each([false, true])('a cart’s button in words of its own is tried, also when cut off: %s', (clipped) => {
    const drawer = scene('/', product('Mug'), dialog('Total $12.00', button('Feed me', { priced: true, clipped })));
    expect(new Buyer().walks(shelf, drawer)[1]).toBe('go-on Feed me');
  });

  test('a dead Checkout is pressed twice, and then another way is taken', () => {
    const drawer = scene('/', product('Mug'), dialog('Total $12.00', button('Checkout'), link('View cart', '/cart')));
    const buyer = new Buyer();
    buyer.does(shelf);
    expect([1, 2, 3].map(() => buyer.does(drawer, 'ignored'))).toEqual([
      'go-on Checkout',
      'go-on Checkout',
      'click View cart',
    ]);
  });

  test('a press that changed something on the server is not repeated', () => {
    const buyer = new Buyer();
    buyer.walks(shelf, shelf);
    buyer.does(cart, 'ignored', { changedServer: true });
    expect(buyer.does(cart)).not.toBe('go-on Checkout');
  });

  test('a Checkout beyond the edge of its drawer is tried before anything behind the drawer', () => {
    const drawer = scene('/', product('Mug'), dialog(heading('Your cart'), button('Checkout', { clipped: true })));
    expect(new Buyer().walks(shelf, drawer)).toEqual(['add Add to cart', 'go-on Checkout']);
  });

  test('goes back to the scene that has an untried move', () => {
    const home = scene('/', link('Our story', '/story'), link('Things', '/things'));
    expect(new Buyer().walks(home, scene('/story', heading('Story')), home)).toEqual([
      'click Our story',
      'back',
      'click Things',
    ]);
  });
});
