// The way through a small shop, up to the page that a test is about.
import {
  Buyer,
  button,
  buyersForm,
  dialog,
  field,
  form,
  header,
  heading,
  link,
  product,
  scene,
  submit,
} from './scenes.js';

export const shelf = scene('/', header(link('Cart', '/cart')), product('Mug'));

export const cart = scene('/cart', heading('Your cart'), 'Total $12.00', button('Checkout'));

export const firstMoveIn = (...parts) => new Buyer().walks(shelf, shelf, cart, scene('/checkout', ...parts)).at(-1);

export const list = (...parts) =>
  scene(
    '/',
    header(button('Cart'), link('Register', '/join')),
    ['Mug', 'Cup', 'Jug'].map((name) => [link(`${name} $12.00`, `/${name}`, { priced: true }), product(name)]),
    parts,
  );

const emptyDrawer = list(dialog('Your cart is empty', button('Close')));

/** The moves that follow two Adds which left the cart empty. */
export function afterEmptyCart(effect) {
  const buyer = new Buyer();
  const page = () => (buyer.journey.turns.at(-1)?.move.tactic === 'open-cart' ? emptyDrawer : list());
  const adds = () => buyer.journey.turns.filter(({ move }) => move.act === 'add').length;
  const step = () => buyer.does(page(), buyer.decide(page()).act === 'add' ? effect : 'done');
  while (adds() < 2) step();
  return [step(), step()];
}

export const movesIn = (count, ...parts) => {
  const page = scene('/checkout', 'Total $12.00', ...parts);
  return new Buyer().walks(shelf, shelf, cart, ...Array(count).fill(page)).slice(3);
};

export const checkout = scene('/checkout', buyersForm(submit('Place order')));
export const password = field('Password', { type: 'password' });
export const login = scene(
  '/login',
  form(field('Email'), password, submit('Log in')),
  link('Create an account', '/join'),
);
export const join = scene('/join', form(field('Email'), password, submit('Sign up')));
export const FILL = 'fill Full name, Email, Address';

export function inCheckout(goal = {}) {
  const buyer = new Buyer(goal);
  buyer.walks(shelf, shelf, cart);
  return buyer;
}
