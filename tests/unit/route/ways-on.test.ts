import { describe, expect, test } from 'vitest';
import { wasStepOnly } from '../../../src/route/after-pay.js';
import { stillAsked } from '../../../src/route/scene/asked.js';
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

test('signs up where no cart is shown to a guest', () => {
  const cartless = scene('/', header(link('Register', '/join')), product('Mug'), product('Cup'), product('Jug'));
  expect(new Buyer().walks(cartless, cartless, cartless).at(-1)).toBe('click Register');
});

test('turns a login over by the link that answers its own question', () => {
  const login = scene(
    '/login',
    form(
      field('Email'),
      field('Password', { type: 'password' }),
      submit('Log in'),
      button('Lost it?'),
      button('A stranger here? Step in'),
    ),
  );
  expect(new Buyer().does(login)).toBe('click A stranger here? Step in');
});

test('does not take gift wrap with a card for a way to pay', () => {
  const wrap = button('Gift wrap in tissue paper, with a ribbon and a card');
  expect(firstMoveIn(buyersForm(wrap, button('Pay')))).toBe('fill Full name, Email, Address');
});

test('does not take a catalogue’s next page for the way on', () => {
  const paged = scene('/', header(link('Cart', '/cart')), product('Mug'), button('1'), button('2'), button('Next'));
  expect(new Buyer().walks(paged, paged)).toEqual(['add Add to cart', 'click Cart']);
});

test('tries the form’s other button before it gives up on a disabled one', () => {
  const details = scene('/checkout', buyersForm(button('Work out the postage'), button('Pay', { disabled: true })));
  const buyer = new Buyer();
  buyer.walks(shelf, cart, details);
  buyer.does(details, 'disabled');
  expect(buyer.does(details)).toBe('click Work out the postage');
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

test('opens a product’s card before a button that only stands near prices', () => {
  const small = scene(
    '/',
    button('Messages', { priced: true }),
    button('Plain cotton shirt, in white and black $12.00', { priced: true }),
  );
  expect(new Buyer().does(small)).toBe('click Plain cotton shirt, in white and black $12.00');
});

test('passes a login as a guest, and does not press its own name afterwards', () => {
  const gate = scene(
    '/',
    form(field('Email'), field('Password', { type: 'password' }), submit('Log in')),
    button('Continue as guest'),
  );
  const home = scene('/home', button('Signed in: guest'), link('Menu', '/menu'));
  expect(new Buyer().walks(gate, home)).toEqual(['go-on Continue as guest', 'click Menu']);
});

test('declines an offer that is a step of its own', () => {
  expect(firstMoveIn(heading('Lockers'), button('Yes, book a locker'), button('No thanks'))).toBe('click No thanks');
});

test('takes a ticket when the total was only a fee', () => {
  const tickets = scene('/match', button('Increase'), 'Total $2.00', button('Checkout'));
  const buyer = new Buyer();
  buyer.does(tickets, 'refused', { objections: [{ text: 'Select at least one ticket', meaning: 'invalid' }] });
  expect(buyer.does(tickets)).toBe('click Increase');
});

test('goes to the login behind a drawer that only asks for one', () => {
  const drawer = scene('/', header(button('Log in')), dialog('Total $12.00', 'Please log in to check out'));
  expect(new Buyer().walks(shelf, drawer).at(-1)).toBe('click Log in');
});

test('does not order again when a guess at the next step has placed the order', () => {
  const ways = scene('/pay', 'Total $12.00', button('Online'));
  const thanks = scene('/pay', toast('Order placed successfully', { role: 'heading' }), button('New order'));
  expect(new Buyer().walks(shelf, cart, ways, thanks).slice(2)).toEqual(['click Online', 'paid']);
});

test('takes a second Checkout that empties the cart for the payment', () => {
  const asks = scene('/cart', dialog(heading('Your order'), 'Total $12.00', button('Check out now')));
  const emptied = scene('/cart', 'Your cart is empty');
  expect(new Buyer().walks(shelf, cart, asks, emptied).slice(2)).toEqual(['go-on Check out now', 'paid']);
});

test('leaves the filters behind a checkout’s dialog alone', () => {
  const stars = ['4 stars', '3 stars'].map((name) => field(name, { type: 'radio', group: 'stars' }));
  expect(firstMoveIn(stars, dialog('Total $12.00', button('Review order')))).toBe('go-on Review order');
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

test.each(['Let’s do this — $12.00', 'Let’s do this'])(
  'takes “%s” in the cart’s drawer before a banner’s Pay behind it',
  (words) => {
    const drawer = dialog('Total $12.00', button(words, { priced: true }), button('Write a wish'));
    const open = scene('/', button('Place your order'), product('Mug'), drawer);
    expect(new Buyer().walks(shelf, open).at(-1)).toBe(`go-on ${words}`);
  },
);

describe('a press that leads to no outcome', () => {
  const wasStep = (earlier, page, after) => {
    const buyer = new Buyer();
    buyer.walks(...earlier, page);
    return wasStepOnly(buyer.situation, buyer.decide(page).control, after);
  };
  const sentBy = (words) => scene('/checkout', form(field('Full name'), field('Address'), submit(words)));
  const methods = scene('/payment', button('Credit card'), button('Cash on delivery'));

  test('was a step, if it did not say Pay and a way to pay has come up', () => {
    expect(wasStep([shelf, shelf, cart], sentBy('Verify'), methods)).toBe(true);
    expect(wasStep([shelf, shelf, cart], sentBy('Place order'), methods)).toBe(false);
    expect(wasStep([shelf, shelf, cart], sentBy('Confirm'), scene('/shelves', product('Cup')))).toBe(false);
  });

  test('was the shop’s door, if nothing was there to pay and goods have come up', () => {
    expect(wasStep([], sentBy('Confirm'), shelf)).toBe(true);
    expect(wasStep([], sentBy('Confirm'), scene('/done', heading('Lovely')))).toBe(false);
  });
});

test('in a drawer, passes over a coupon’s button and the Add of an extra', () => {
  const [coupon, next] = [form(field('Coupon code'), submit('Verify')), button('Arrange it', { priced: true })];
  const open = scene('/', product('Mug'), dialog(button('Add'), coupon, 'Total $12.00', next));
  const buyer = new Buyer();
  buyer.does(scene('/', dialog(product('Mug'))));
  expect(buyer.does(open)).toBe('go-on Arrange it');
});

const movesIn = (count, ...parts) => {
  const page = scene('/checkout', 'Total $12.00', ...parts);
  return new Buyer().walks(shelf, shelf, cart, ...Array(count).fill(page)).slice(3);
};

test('has a postcode looked up, where a step asks for nothing else', () =>
  expect(movesIn(2, group(field('Postcode'), button('Search')))).toEqual(['fill Postcode', 'go-on Search']));

test('follows a "Sign in to pay" that stands in the place of Pay', () =>
  expect(movesIn(2, group(field('Full name'), field('Address'), button('Sign in to pay'))).at(-1)).toBe(
    'click Sign in to pay',
  ));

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

test('pays, and does not press the number of the step that it is on', () =>
  expect(firstMoveIn(button('3 Review'), 'Total $12.00', button('Place order'))).toBe('pay Place order'));

test('notices an order that was placed while it was still filling in the form', () => {
  const buyer = new Buyer();
  buyer.walks(shelf, shelf, cart, scene('/checkout', buyersForm(submit('Pay'))));
  const thanks = scene('/thanks', { ...heading('Order confirmed!'), isNew: true }, button('Contact support'));
  expect(buyer.decide(thanks)).toMatchObject({ act: 'paid', unasked: true });
});

test('picks the day that a chosen card asks for', () => {
  const places = scene('/book', button('Lakeside $12.00', { priced: true }));
  const days = scene('/book', button('Our story'), button('Pick a date'));
  expect(new Buyer().walks(places, days)).toEqual(['click Lakeside $12.00', 'choose Pick a date']);
});

test('says that the cart stayed empty, when that is why no checkout was found', () => {
  const page = scene('/', product('Mug'), product('Cup'), 'Your cart is empty');
  const buyer = new Buyer({ maySignUp: false });
  while (buyer.decide(page).act !== 'stop') buyer.does(page);
  expect(buyer.decide(page).wanted).toContain('the cart stays empty after “Add to cart”');
});

test('buys with a button that also names cash on delivery', () =>
  expect(new Buyer().does(scene('/', product('Mug', button('Order now, cash on delivery'))))).toBe(
    'add Order now, cash on delivery',
  ));

test('notices a confirmation that was first taken for a further step', () => {
  const page = scene('/checkout', 'Total $12.00', button('Place order'));
  const moveAfter = (words) => {
    const buyer = new Buyer();
    buyer.walks(shelf, shelf, cart, page);
    return buyer.decide(scene('/next', toast(words), button('Continue'))).act;
  };
  expect([moveAfter('Order confirmed'), moveAfter('Scan to pay')]).toEqual(['paid', 'go-on']);
});
