import { describe, expect, test } from 'vitest';
import { queriesFor } from '../../../src/recognize/choices.js';
import { findAnswer } from '../../../src/route/after-pay.js';
import { keyOfScene, leadsToPage } from '../../../src/route/scene/key.js';
import {
  Buyer,
  button,
  buyersForm,
  dialog,
  field,
  form,
  group,
  header,
  heading,
  link,
  product,
  row,
  scene,
  submit,
  toast,
} from './scenes.js';
import { cart, shelf } from './walks.js';

const checkout = scene('/checkout', buyersForm(submit('Place order')));
const password = field('Password', { type: 'password' });
const login = scene('/login', form(field('Email'), password, submit('Log in')), link('Create an account', '/join'));
const join = scene('/join', form(field('Email'), password, submit('Sign up')));
const FILL = 'fill Full name, Email, Address';

function inCheckout(goal = {}) {
  const buyer = new Buyer(goal);
  buyer.walks(shelf, shelf, cart);
  return buyer;
}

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

describe('side forms', () => {
  test.each([
    ['a newsletter in words of its own', form(field('Your email address'), submit('Count me in'))],
    ['a message', form(field('Name'), field('Email'), field('Message'), submit('Send'))],
    ['a review', form(field('Name'), field('Email'), submit('Submit review'))],
    ['a filter by place', group(field('City'), field('State'))],
    ['a login', form(field('Email'), password, submit('Log in'))],
  ])('%s is left alone, before the checkout and beside it', (_, aside) => {
    const goods = product('Quartet', button('Get Ticket'));
    const desk = scene('/', aside, goods, dialog(form(field('Full name'), 'Total $12.00', submit('Pay $12.00'))));
    expect(new Buyer().walks(scene('/', aside, goods), desk, desk)).toEqual([
      'add Get Ticket',
      'fill Full name',
      'pay Pay $12.00',
    ]);
  });

  test('a form with a note is the checkout when it shows the total', () => {
    const page = scene('/checkout', form(field('Full name'), field('Notes'), 'Total $12.00', submit('Send')));
    expect(inCheckout().walks(page, page)).toEqual(['fill Full name', 'pay Send']);
  });
});

describe('accounts', () => {
  test('guest checkout comes first', () => {
    const choice = scene('/login', form(field('Email'), password, submit('Sign up')), button('Continue as guest'));
    expect(inCheckout().does(choice)).toBe('click Continue as guest');
  });

  test('signs up, logs in with that, and goes back to the checkout', () => {
    expect(inCheckout().walks(login, join, join, login, login, shelf, cart, checkout)).toEqual([
      'click Create an account',
      'fill Email, Password',
      'go-on Sign up',
      'fill Email, Password',
      'go-on Log in',
      'click Cart',
      'go-on Checkout',
      FILL,
    ]);
  });

  test('logs in as itself where the page says that any login will do', () => {
    const mock = scene('/', form(field('Email'), password, submit('Log in')), 'Demo: use any email and password');
    expect(new Buyer().walks(mock, mock, shelf)).toEqual(['fill Email, Password', 'go-on Log in', 'add Add to cart']);
  });

  test('adds again when Add was answered by a demand to log in', () => {
    const refusal = scene('/', header(link('Sign up', '/join')), product('Mug'), toast('Please log in first'));
    expect(new Buyer().walks(shelf, refusal, join, join, shelf).slice(1)).toEqual([
      'click Sign up',
      'fill Email, Password',
      'go-on Sign up',
      'add Add to cart',
    ]);
  });

  test.each([
    ['where the flow forbids sign-up', { maySignUp: false }, join],
    ['where there is only a login', {}, scene('/login', form(field('Email'), password, submit('Log in')))],
  ])('types no password %s', (_, goal, page) => {
    expect(new Buyer(goal).does(page)).toMatch(/^stop .* without logging in/);
  });

  test.each([
    ['without opening a mail', 'Check your email to confirm your account'],
    ['without a captcha', 'Please complete the captcha'],
  ])('stops %s', (barrier, text) => {
    const buyer = new Buyer();
    buyer.walks(join, join);
    buyer.does(scene('/join', toast(text)));
    expect(buyer.journey.turns.at(-1).move).toMatchObject({
      wanted: expect.stringContaining(barrier),
      exhausted: false,
    });
  });
});

describe('what is not a product on a shelf', () => {
  test('a search by place and dates', () => {
    const dates = [field('Check-in', { type: 'date' }), field('Check-out', { type: 'date' })];
    const page = scene('/', form(field('Destination'), dates, submit('Search')));
    expect(new Buyer().walks(page, page, page, page, scene('/rooms', product('Loft', button('Book'))))).toEqual([
      'suggest Destination',
      'fill Check-in',
      'fill Check-out',
      'click Search',
      'add Book',
    ]);
  });

  test('days from calendars that plain buttons open, of which “Check-out” is no checkout', () => {
    const days = ['Check-in', 'Check-out'].map((text) => button(text, { hints: 'icon-calendar' }));
    const [buyer, page] = [new Buyer(), scene('/', group(field('Destination'), days, button('Search')))];
    expect(buyer.walks(page, page, page, page)).toEqual([
      'suggest Destination',
      'choose Check-in',
      'choose Check-out',
      'click Search',
    ]);
    expect(buyer.journey.turns.slice(1, 3).map(({ move }) => move.choice.nth)).toEqual([0, 1]);
  });

  test('a film, a time and a seat, which “Proceed” then books', () => {
    const films = scene(
      '/',
      row('', button('All'), button('New')),
      button('The Long Tide, drama, 2 h 10 min, rated 8.1'),
    );
    const film = scene('/film', product('The Long Tide', button('Book tickets')));
    const times = scene('/times', button('19:30 $9.00', { priced: true }));
    const seats = (total) =>
      scene(
        '/seats',
        ['A1', 'A2', 'A3', 'A4'].map((name) => button(name)),
        total,
        button('Proceed', { disabled: !total }),
      );
    const buyer = new Buyer();
    expect([
      ...buyer.walks(films, film, times),
      buyer.does(seats(''), 'disabled'),
      ...buyer.walks(seats(''), seats('Total $9.00')),
      buyer.does(scene('/ticket', toast('Booking confirmed'), product('More', button('Book more')))),
    ]).toEqual([
      'click The Long Tide, drama, 2 h 10 min, rated 8.1',
      'add Book tickets',
      'click 19:30 $9.00',
      'go-on Proceed',
      'click A1',
      'go-on Proceed',
      'paid',
    ]);
  });

  test('a free seat on a map', () => {
    const seats = [button('A1', { disabled: true }), button('A2', { hints: 'seat taken' }), button('A3'), button('A4')];
    const [buyer, page] = [new Buyer(), scene('/', seats, button('Continue', { disabled: true }))];
    expect([buyer.does(page, 'disabled'), buyer.does(page)]).toEqual(['go-on Continue', 'click A3']);
  });

  test('a free seat among blank squares', () => {
    const seats = Array.from({ length: 24 }, (_, id) => button('', { id, hints: id < 2 ? 'cursor-not-allowed' : '' }));
    expect(new Buyer().decide(scene('/', row('A', ...seats)))).toMatchObject({
      tactic: 'pick-slot',
      control: { id: 2 },
    });
  });

  test('a donation that only the header leads to', () => {
    expect(new Buyer().does(scene('/', header(link('Donate', '/give')), link('Our work', '/work')))).toBe(
      'click Donate',
    );
  });

  test('tickets that start at none', () => {
    const at = (disabled) => scene('/', button('+'), button('Get tickets', { disabled }));
    const buyer = new Buyer();
    buyer.does(at(true), 'disabled');
    expect(buyer.walks(at(true), at(false))).toEqual(['click +', 'add Get tickets']);
  });

  test('an amount to give', () => {
    const [buyer, page] = [new Buyer(), scene('/', row('Amount', button('$15'), button('$40')), button('Donate'))];
    expect([buyer.does(page, 'ignored'), buyer.does(page), buyer.does(page)]).toEqual([
      'pay Donate',
      'click $15',
      'pay Donate',
    ]);
  });

  test('a plan that costs something', () => {
    const plans = scene('/', product('Hobby', button('Get started free')), product('Pro', button('Choose plan')));
    expect(new Buyer().does(plans)).toBe('add Choose plan');
  });

  test.each([
    [{}, 'Card'],
    [{ method: 'Alipay' }, 'Alipay'],
  ])('a list of ways to pay, for %o', (goal, name) => {
    const names = ['Bacs', 'Saved card', 'SEPA Direct Debit', 'Card', 'Alipay'];
    const page = scene('/', heading('Take a payment'), ...names.map((each) => link(each, `/${each}.html`)));
    expect(new Buyer(goal).does(page)).toBe(`click ${name}`);
  });

  test('a button with a space between its characters', () => {
    expect(new Buyer().does(scene('/', product('茶', button('购 买'))))).toBe('add 购 买');
  });
});

describe('a page that asks for something before it sells', () => {
  const refused = (text) => ({ objections: [{ text, role: 'alert' }] });

  test('gets a postcode, and its button is pressed again', () => {
    const [buyer, gate] = [new Buyer(), scene('/', group(field('ZIP code'), button('Get my offer')))];
    buyer.does(gate, 'refused', refused('Please enter a valid ZIP code'));
    expect(buyer.walks(gate, gate)).toEqual(['fill ZIP code', 'click Get my offer']);
  });

  test('gets a user name where there is no password', () => {
    const page = scene('/', field('Username'), group(field('Quantity', { value: '1' }), '$2.00', button('Buy')));
    const buyer = new Buyer();
    expect([buyer.does(page, 'refused', refused('Enter a username')), ...buyer.walks(page, page)]).toEqual([
      'add Buy',
      'fill Username',
      'add Buy',
    ]);
  });

  test('gets the sum to pay, unless it offers sums of its own', () => {
    const page = (...sums) => scene('/', form(sums, field('Subject'), field('Amount'), submit('Pay now')));
    expect(new Buyer().walks(page(), page())).toEqual(['fill Subject, Amount', 'pay Pay now']);
    expect(new Buyer().does(page(button('$5'), button('$10')))).toBe('pay Pay now');
  });

  test('is paid by a bare Submit, if it asks for nothing but the sum', () => {
    const page = (...more) => scene('/', form(field('Amount'), more, submit('Submit')));
    expect(new Buyer().walks(page(), page())).toEqual(['fill Amount', 'pay Submit']);
    expect(new Buyer().does(page(field('Interest rate')))).not.toMatch(/^(fill|pay)/);
  });

  test('gets one of the goods that all stand at none', () => {
    const page = (value) =>
      scene('/', form(field('Quantity of mugs', { value }), field('Quantity of jugs', { value: '0' }), submit('Buy')));
    expect(new Buyer().walks(page('0'), page('1'))).toEqual(['type Quantity of mugs', 'add Buy']);
  });

  test('keeps the plan that is set within a run of steps', () => {
    const plans = scene('/', heading('Plan'), product('Large', button('Large')), button('Continue'));
    expect(new Buyer().walks(scene('/', heading('Goals'), button('Continue')), plans)).toEqual([
      'go-on Continue',
      'go-on Continue',
    ]);
  });

  test('is searched on a page of its own, and not entered by the staff’s door', () => {
    const home = scene('/', link('Admin login', '/admin/login'), link('Find a table', '/search'));
    expect(new Buyer().does(home)).toBe('click Find a table');
    expect(new Buyer().does(scene('/', link('Admin login', '/admin/login')))).toMatch(/^stop/);
  });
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
