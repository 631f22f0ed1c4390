import { describe, expect, test } from 'vitest';
import { Buyer, button, dialog, field, form, group, header, link, product, scene, submit, toast } from './scenes.js';
import { cart, checkout, FILL, inCheckout, join, login, password, shelf } from './walks.js';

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
