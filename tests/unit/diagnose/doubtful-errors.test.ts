import { expect, test } from 'vitest';
import { backFrom, dead, exhausted, guess, labelWith, move, setback, twice } from './moves.js';
import { exception, expected, outcome, pay, post, said, verdictOf } from './timelines.js';

test.each([
  [500, 'server-error?'],
  [200, 'server-error'],
])('a failed order, where the goods were answered with %i', (status, label) => {
  const [request, response] = post(1, status, '/goods');
  const order = [move('Checkout'), post(2, 500), said('Something went wrong'), exhausted];
  expect(labelWith({ ...request, method: 'GET' }, response, order)).toBe(label);
});

test('shelves that stay bare are put down to the request that found no server', () => {
  const refused = [
    { type: 'request', id: 1, method: 'GET', url: 'http://localhost:5000/goods', resource: 'xhr' },
    { type: 'request-failed', id: 1, reason: 'net::ERR_CONNECTION_REFUSED' },
  ];
  const tour = move('Shop', { ...guess, act: 'click', stage: 'shop' });
  expect([labelWith(refused, tour, exhausted), labelWith(tour, exhausted)]).toEqual(['server-error?', 'not-found?']);
});

test('an error that the shop opened with explains its empty shelves, though a login was met on the search', () => {
  const look = move('Sign in', { stage: 'shop', act: 'click', tactic: 'sign-up' });
  const barred = { ...exhausted, exhausted: false };
  expect(labelWith(said('An unexpected error occurred while fetching products.'), look, barred)).toBe('exception?');
  expect(labelWith(look, barred)).toBe('not-found?');
});

test('a 404 for the goods is the cause of empty shelves only where the page complains', () => {
  const absent = [
    { type: 'request', id: 3, method: 'GET', url: 'http://shop.test/products', resource: 'fetch' },
    { type: 'response', id: 3, status: 404 },
  ];
  const look = move('Shop', { stage: 'shop', act: 'click' });
  expect(labelWith(absent, said('Failed to load products'), look, exhausted)).toBe('server-error?');
  expect(labelWith(absent, look, exhausted)).toBe('not-found?');
});

test.each([
  [500, 'server-error?'],
  [200, 'dead-click at Add?'],
])('a dead Add after the goods were answered with %i is %s', (status, label) => {
  const goods = [
    { type: 'request', id: 3, method: 'GET', url: 'http://shop.test/products', resource: 'fetch' },
    { type: 'response', id: 3, status },
  ];
  expect(labelWith(goods, twice(dead('Add', { act: 'add', stage: 'shop' })), exhausted)).toBe(label);
});

test.each([
  ['/create-checkout-session', [], 'server-error?'],
  ['/create-checkout-session', [{ type: 'ledger', moment: 'before-pay', charges: [] }], 'server-error'],
  ['/orders', [], 'server-error'],
])('a failure of %s, with the ledgers %j, is %s', (path, ledgers, label) => {
  expect(labelWith(ledgers, move('Checkout'), post(2, 500, path), said('Something went wrong'), exhausted)).toBe(label);
});

test.each([
  ['/api/products', 'server-error?'],
  ['/fragments/banner', 'not-found?'],
])('empty shelves, where %s was answered with a page, are %s', (path, label) => {
  const fallback = [
    { type: 'request', id: 3, method: 'GET', url: `http://shop.test${path}`, resource: 'fetch' },
    { type: 'response', id: 3, status: 200, html: true },
  ];
  expect(labelWith(fallback, move('Shop', { stage: 'shop', act: 'click' }), exhausted)).toBe(label);
});

test('a blank page is put down to its own exception, and not to the settings of its lost styles', () => {
  const blank = { ...exhausted, blank: true };
  const styles = exception('ReferenceError: tailwind is not defined');
  expect(labelWith(styles, blank)).toBe('not-found?');
  expect(verdictOf(styles, exception('Logo is not defined'), blank).failure?.message).toContain('Logo');
});

test('of the requests to a server that is down, names the one for the goods', () => {
  const refused = (id, method, path) => [
    { type: 'request', id, method, url: `http://localhost:8000${path}`, resource: 'fetch' },
    { type: 'request-failed', id, reason: 'net::ERR_CONNECTION_REFUSED' },
  ];
  const joining = [move('Join', { stage: 'shop', tactic: 'sign-up' }), refused(3, 'POST', '/join')];
  const named = (...facts) => verdictOf(facts, joining, { ...exhausted, exhausted: false }).failure?.message;
  expect(named(refused(1, 'GET', '/banners'), refused(2, 'GET', '/products'))).toContain('GET /products');
  expect(named(refused(1, 'GET', '/session'))).toContain('POST /join');
});

test.each([
  [200, 'dead-click at Checkout?', 'only brought the message “Not today”'],
  [500, 'server-error?', 'GET /products answered 500'],
])('a Checkout that only brings an alert, where the goods were answered with %i, is %s', (status, label, words) => {
  const [request, response] = post(1, status, '/products');
  const turnedAway = twice([move('Checkout'), said('Not today'), setback('Checkout')]);
  const facts = [{ ...request, method: 'GET' }, response, turnedAway, exhausted];
  expect(labelWith(facts)).toBe(label);
  expect(verdictOf(facts).failure?.message).toContain(words);
});

test('a checkout that throws whenever it is entered is in doubt, unless the page threw the same before', () => {
  const entering = twice([move('Checkout'), exception('Too many renders'), backFrom('till')]);
  expect(labelWith(entering, exhausted)).toBe('exception?');
  expect(labelWith(exception('Too many renders'), entering, exhausted)).toBe('not-found?');
});

test.each([
  ['Failed to process order', 200, 'server-error at Pay?'],
  ['Failed to process order', 402, 'good-card at Pay'],
  ['Order failed: your card was declined', 200, 'good-card at Pay'],
])('“%s” for a good card, after an answer of %i, is %s', (text, status, label) => {
  const refused = [outcome('declined', { text }), expected('outcome', 'success', 'declined')];
  expect(labelWith(pay(), post(1, status), refused)).toBe(label);
});

test('an error that follows a form sent to no route is put down to the server', () => {
  expect(labelWith(move('Send'), post(1, 404), said('Unexpected end of JSON input'), exhausted)).toBe('server-error?');
});
