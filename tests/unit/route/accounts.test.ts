import { expect, test } from 'vitest';
import {
  Buyer,
  button,
  dialog,
  field,
  form,
  group,
  header,
  heading,
  link,
  product,
  scene,
  submit,
  toast,
} from './scenes.js';
import { afterEmptyCart, cart, movesIn, shelf } from './walks.js';

const byPhone = scene('/login', form(field('Mobile number'), submit('Send OTP')));

function atLogin(goal = {}) {
  const buyer = new Buyer(goal);
  buyer.walks(shelf, shelf, cart);
  return buyer;
}

test.each([
  ['asks for a code', byPhone, ['fill Mobile number', 'go-on Send OTP']],
  [
    'takes a name and an email',
    scene('/join', button('Log in', { role: 'tab' }), form(field('Name'), field('Email'), submit('Create account'))),
    ['fill Name, Email', 'go-on Create account'],
  ],
])('signs up by a form with no password that %s', (_, page, moves) => {
  expect(atLogin().walks(page, page)).toEqual(moves);
  expect(atLogin({ maySignUp: false }).does(page)).not.toMatch(/^(fill|go-on)/);
});

test('a newsletter that says "Sign up" is no account', () => {
  const home = scene('/', link('Log in'), link('Shop', '/shop'), form(field('Email'), submit('Sign up')));
  expect(new Buyer().does(home)).toBe('click Shop');
});

test.each([
  [[field('One-time password')], ['4821']],
  [['a', 'b', 'c', 'd'].map((name) => field(`Digit ${name}`)), ['4', '8', '2', '1']],
])('copies the code that the page shows, though its toast goes', (boxes, typed) => {
  const buyer = atLogin();
  buyer.walks(byPhone, byPhone);
  const asks = (...said) =>
    scene('/login', 'Code sent to buyer.123456@example.com', form(boxes, submit('Verify')), said);
  buyer.walks(asks(toast('Demo OTP: 4821')), ...boxes.slice(1).map(() => asks()));
  expect(buyer.journey.turns.flatMap(({ move }) => move.value ?? [])).toEqual(typed);
  expect(buyer.does(asks())).toBe('go-on Verify');
});

test('guesses no code that was really sent', () => {
  const buyer = atLogin();
  buyer.walks(byPhone, byPhone);
  const asks = scene('/login', 'Enter the OTP sent to your phone', form(field('OTP'), submit('Go')));
  while (buyer.decide(asks).act !== 'stop') expect(buyer.does(asks)).not.toMatch(/^(type|fill)/);
  expect(buyer.decide(asks).wanted).toMatch(/without opening a mail/);
});

test('a sign-up that failed on a detour does not excuse a dead Checkout', () => {
  const buyer = new Buyer();
  const join = scene('/', form(field('Email'), field('Password', { type: 'password' }), submit('Sign up')));
  buyer.does(join);
  buyer.does(join, 'refused');
  buyer.does(join, 'skipped');
  while (buyer.decide(cart).act !== 'stop') buyer.does(cart, 'ignored');
  expect(buyer.decide(cart)).toMatchObject({ wanted: 'a way to the checkout', exhausted: true });
});

function endOf(buyer, page, effect) {
  while (buyer.decide(page).act !== 'stop') buyer.does(page, effect);
  return buyer.decide(page);
}

test('a login that nothing asked for, and that opens no form, is not named as the barrier', () => {
  const page = scene('/', header(button('Log in')), 'Coming soon');
  expect(endOf(new Buyer(), page, 'done')).toMatchObject({ wanted: 'a product to buy', exhausted: true });
});

test('a login found after a dead Buy does not excuse it, but one before any goods is the barrier', () => {
  const login = scene('/login', form(field('Email'), field('Password', { type: 'password' }), submit('Log in')));
  const endAfter = (...goods) => {
    const buyer = new Buyer();
    const home = scene('/', header(link('Log in', '/login')), goods);
    while (buyer.decide(home).tactic !== 'sign-up') buyer.does(home, 'ignored');
    buyer.does(home);
    return endOf(buyer, login, 'done');
  };
  expect(endAfter(product('Mug', button('Buy')))).toMatchObject({ wanted: 'a product to buy', exhausted: true });
  expect(endAfter().wanted).toMatch(/without logging in/);
});

test.each(['Please log in first', 'You need an account to order', 'Por favor completa tu perfil primero'])(
  'a Pay refused with “%s”, where there is no sign-up, ends for want of a login',
  (words) => {
    const buyer = atLogin();
    const checkout = (...said) => scene('/checkout', 'Total $12.00', button('Place order'), said);
    expect(buyer.does(checkout(), 'refused')).toBe('pay Place order');
    expect(endOf(buyer, checkout(toast(words)), 'refused').wanted).toMatch(/without logging in/);
  },
);

test('signs up by the header, when the login’s dialog over it has no way to', () => {
  const login = dialog(field('Email'), field('Password', { type: 'password' }), submit('Log in'));
  expect(atLogin().does(scene('/cart', header(button('Sign Up')), login))).toBe('click Sign Up');
});

test('a Checkout that only ever demands a login is pressed twice, however the page around it changes', () => {
  const buyer = atLogin();
  const slide = (count) =>
    scene(
      '/cart',
      heading(`Sale ${'!x'.repeat(count)}`),
      'Total $12.00',
      button('Checkout'),
      toast('Please log in first'),
    );
  const moves = Array.from({ length: 9 }, (_, count) => buyer.does(slide(count), count % 2 ? 'ignored' : 'done'));
  expect(['go-on Checkout', ...moves].filter((move) => / Checkout$/.test(move))).toHaveLength(2);
});

test('leaves the filters behind a login’s dialog alone, when Pay has opened it', () => {
  const buyer = atLogin();
  const order = field('Order by', { type: 'select', options: ['Choose', 'Price'], required: true });
  const login = dialog(
    form(field('Email'), field('Password', { type: 'password' }), submit('Log in')),
    button('Sign up'),
  );
  expect(buyer.does(scene('/checkout', 'Total $12.00', button('Place order')))).toBe('pay Place order');
  expect(buyer.does(scene('/checkout', order, login))).toBe('click Sign up');
});

test('signs up and then logs in, where the two forms stand side by side', () => {
  const password = field('Password', { type: 'password' });
  const page = scene(
    '/auth',
    form(field('Email'), password, submit('Sign in')),
    form(field('Full name'), field('Email'), password, submit('Sign up')),
  );
  expect(atLogin().walks(page, page, page, page)).toEqual([
    'fill Full name, Email, Password',
    'go-on Sign up',
    'fill Email, Password',
    'go-on Sign in',
  ]);
});

test('follows the answer to "No account?", whatever its words', () => {
  const caption = { is: 'line', role: 'control', text: 'Make one' };
  const login = form(field('Email'), field('Password', { type: 'password' }), submit('Log in'));
  expect(atLogin().does(scene('/login', login, 'No account?', caption, button('Make one')))).toBe('click Make one');
});

test('signs up when Add answers and the cart stays empty', () => {
  expect(afterEmptyCart('done')).toEqual(['click Cart', 'click Register']);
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

test('passes a login as a guest, and does not press its own name afterwards', () => {
  const gate = scene(
    '/',
    form(field('Email'), field('Password', { type: 'password' }), submit('Log in')),
    button('Continue as guest'),
  );
  const home = scene('/home', button('Signed in: guest'), link('Menu', '/menu'));
  expect(new Buyer().walks(gate, home)).toEqual(['go-on Continue as guest', 'click Menu']);
});

test('goes to the login behind a drawer that only asks for one', () => {
  const drawer = scene('/', header(button('Log in')), dialog('Total $12.00', 'Please log in to check out'));
  expect(new Buyer().walks(shelf, drawer).at(-1)).toBe('click Log in');
});

test('follows a "Sign in to pay" that stands in the place of Pay', () =>
  expect(movesIn(2, group(field('Full name'), field('Address'), button('Sign in to pay'))).at(-1)).toBe(
    'click Sign in to pay',
  ));

test('takes a form that asks for a name for a sign-up, though its button still says "Sign in"', () => {
  const password = field('Password', { type: 'password' });
  const turned = scene(
    '/login',
    form(field('Full name'), field('Email'), password, submit('Sign in')),
    button('Register'),
  );
  expect(atLogin().walks(turned, turned)).toEqual(['fill Full name, Email, Password', 'go-on Sign in']);
});

test('signs up where the cart sends a guest back to the front page', () => {
  const front = scene('/', header(link('Cart', '/cart'), link('Register', '/join')), product('Mug'), product('Cup'));
  expect(new Buyer().walks(...Array(5).fill(front)).slice(-2)).toEqual(['click Cart', 'click Register']);
});

test('follows a card’s button that asks for a login in place of Add', () => {
  const cards = ['Mug', 'Cup'].map((name) => product(name, button('Login to Add', { priced: true })));
  expect(new Buyer().does(scene('/', header(link('Bulk orders', '/bulk')), cards))).toBe('click Login to Add');
});
