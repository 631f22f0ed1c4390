import { describe, expect, test } from 'vitest';
import {
  Buyer,
  button,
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
