import { describe, expect, test } from 'vitest';
import { queriesFor } from '../../../src/recognize/choices.js';
import { findAnswer } from '../../../src/route/after-pay.js';
import { keyOfScene, leadsToPage } from '../../../src/route/scene/key.js';
import { Buyer, button, buyersForm, dialog, header, heading, link, product, row, scene } from './scenes.js';
import { cart, checkout, FILL, inCheckout, shelf } from './walks.js';

test('goes back for the cart from a product’s page that has none', () => {
  const list = scene('/', header(link('Cart', '/cart')), product('Mug', link('Details', '/mug')));
  const bare = scene('/mug', product('Mug'), product('Jug', link('Details', '/jug')));
  expect(new Buyer().walks(list, bare, bare, list)).toEqual(['click Details', 'add Add to cart', 'back', 'click Cart']);
});

test.each([
  ['/cook/3', true],
  ['#/cart', true],
  ['#menu', false],
  ['?page=2', false],
  ['', false],
  ['https://elsewhere.test/menu', false],
])('a link to “%s” is waited for as another page: %s', (href, isPage) =>
  expect(leadsToPage(href, 'http://shop.test/browse')).toBe(isPage),
);

test('adds by a plus that shows only under the pointer', () => {
  expect(new Buyer().does(scene('/', product('Soup', button('+', { faint: true }))))).toBe('add +');
});

test('buys from a plain shop', () => {
  expect(new Buyer().walks(shelf, shelf, cart, checkout, checkout)).toEqual([
    'add Add to cart',
    'click Cart',
    'go-on Checkout',
    FILL,
    'pay Place order',
  ]);
});

test('a scene keeps its key while its clock and counter run, and not when its step changes', () => {
  const at = (title, count) => keyOfScene(scene('/', heading(title), header(link(`Cart ${count}`)), button('Next')));
  expect(at('Sale ends in 09:59', 0)).toBe(at('Sale ends in 09:58', 2));
  expect(at('Step 1', 0)).not.toBe(at('Step 2', 0));
});

describe('products', () => {
  test('a size is chosen before adding', () => {
    const page = scene('/mug', row('Size', button('S'), button('M')), product('Mug'));
    expect(new Buyer().walks(page, page)).toEqual(['click S', 'add Add to cart']);
  });

  test('a named product on an order form is raised by its own plus', () => {
    const page = scene('/', product('Mug', button('+')), product('Jug', button('+')));
    expect(new Buyer({ items: [{ name: 'Jug' }] }).decide(page)).toMatchObject({
      act: 'add',
      control: { surroundings: 'Jug' },
    });
  });

  test('a named product is added as often as asked', () => {
    const page = scene('/', header(link('Cart', '/cart')), product('Mug'), product('Red mug'));
    const buyer = new Buyer({ items: [{ name: 'Red mug', quantity: 2 }] });
    expect(buyer.walks(page, page, page)).toEqual(['add Add to cart', 'add Add to cart', 'click Cart']);
    expect(buyer.journey.turns.slice(0, 2).map(({ move }) => move.control.surroundings)).toEqual([
      'Red mug',
      'Red mug',
    ]);
  });
});

describe('what does not buy', () => {
  test.each([
    ['an export', button('Export CSV')],
    ['a link to another site', link('Use one of these cards', 'https://docs.provider.test/testing')],
  ])('%s is left alone', (_, action) => {
    const page = scene('/checkout', buyersForm(), action);
    expect(inCheckout().walks(page, page)).toEqual([FILL, 'stop a way to go on or to pay']);
  });
});

describe('what only sounds like a way on', () => {
  test.each([
    ['a count of guests', button('1 Guest')],
    ['a carousel’s arrow', button('', { label: 'Next banner' })],
    ['a provider’s manual', link('Hosted Checkout', 'https://provider.test/docs/checkout')],
  ])('%s does not come before the cart', (_, action) => {
    expect(new Buyer().walks(shelf, scene('/', header(link('Cart', '/cart')), product('Mug'), action))[1]).toBe(
      'click Cart',
    );
  });
});

test.each(['Yes', 'Sí', 'Tak', 'Да'])('“%s” answers a question after Pay', (yes) => {
  const question = dialog({ ...button('…'), layerText: '?' }, { ...button(yes), layerText: '?' });
  expect(findAnswer(scene('/checkout', question), checkout)?.ref.name).toBe(yes);
});

test('a Buy to each price is a product’s, and a banner’s is a way to the shelves', () => {
  const cards = (count) => Array.from({ length: count }, () => ['$12.00', button('Comprar')]);
  expect(new Buyer().decide(scene('/', cards(3)))).toMatchObject({ act: 'add', confidence: 'sure' });
  expect(new Buyer().does(scene('/', cards(2)))).toBe('click Comprar');
  expect(new Buyer().does(scene('/', button('Buy'), button('Buy'), button('Buy')))).toBe('click Buy');
});

test.each([
  [button('Agregar'), 'click Shop'],
  [link('+ Add', '/new', { priced: true }), 'click Shop'],
  [button('Add', { priced: true }), 'add Add'],
  [button('Add to cart'), 'add Add to cart'],
  [button('加入购物车'), 'add 加入购物车'],
])('in a header, only an Add with a price or a cart is a product’s: %j', (add, move) => {
  expect(new Buyer().does(scene('/', header(add, link('Shop', '/shop'))))).toBe(move);
});

test('an address look-up is asked for the whole street, its name, and then its kind', () => {
  expect(queriesFor('12 Market Street')).toEqual(['12 Market Street', 'Mark', 'Stre']);
  expect(queriesFor('94105')).toEqual(['94105']);
});

test('a question about paying is no Pay', () => {
  const faq = scene('/', button('¿Cuáles son los métodos de pago?'), button('How do I pay?'), link('Shop', '/shop'));
  expect(faq.actions.map(({ intent }) => intent)).not.toContain('pay');
});
