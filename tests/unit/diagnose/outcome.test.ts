import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { lastOutcomeIn, withConclusions } from '../../../src/diagnose/conclusions.js';
import { diagnose } from '../../../src/diagnose/index.js';
import { isPremature } from '../../../src/diagnose/outcome/ending.js';
import { readRecording } from '../../../src/recording/reader.js';
import {
  answer,
  charge,
  expected,
  labelOf,
  ledger,
  line,
  pay,
  post,
  ready,
  said,
  stalled,
  timelineOf,
  verdictOf,
} from './timelines.js';

const THANKS = 'Thank you for your order';
const DECLINE = 'Your card was declined';
const WAIT = 'Awaiting payment';
const moved = { showsPressed: false };

describe('the outcome of a payment', () => {
  test.each([
    ['a decline under a heading of success', 'declined', said(THANKS), said(DECLINE), answer()],
    ['a decline that has made way for a success', 'success', said(DECLINE), said(THANKS), answer()],
    ['an emptied form that complains after a success', 'success', said(THANKS), said('Name is required'), answer()],
    [
      'an order that is paid on delivery',
      'success',
      said(THANKS),
      said(WAIT),
      answer({ lines: [line(WAIT, 'alert')] }),
    ],
    [
      'an order that awaits a scan',
      'pending',
      said(THANKS),
      said(WAIT),
      answer({ lines: [line(WAIT, 'alert')], expectsWait: true }),
    ],
    ['a wait that has turned to paid', 'success', said(WAIT), said(THANKS), answer({ expectsWait: true })],
    ['a vague error for a declined card', 'declined', said('Something went wrong'), answer({ card: 'declined' })],
    [
      'the same from a broken server',
      'error',
      post(1, 500),
      said('Something went wrong'),
      answer({ card: 'declined' }),
    ],
    ['a bare thank-you beside Pay', undefined, said('Thank you!', 'heading'), answer()],
    ['a bare thank-you once Pay has gone', 'success', said('Thank you!', 'heading'), answer(moved)],
    [
      'unknown words for a mistyped card',
      'invalid',
      answer({ card: 'mistyped', lines: [line('Nope', 'text', { reply: true })] }),
    ],
    ['unknown words for a good card', undefined, answer({ lines: [line('Nope', 'text', { reply: true })] })],
    ['an order number', 'success', answer({ ...moved, lines: [line('Hooray'), line('Order #A-1042')] })],
    ['an order number on its own line', 'success', answer({ ...moved, lines: [line('Booking ID'), line('BK20931')] })],
    [
      'an order number that is still to be paid',
      undefined,
      answer({ ...moved, offersPay: true, lines: [line('Order #1042')] }),
    ],
    [
      'an order number after a failed request',
      undefined,
      post(1, 400),
      answer({ ...moved, lines: [line('Order #1042')] }),
    ],
    ['a total, which is no order number', undefined, answer({ ...moved, lines: [line('Order total $1042.50')] })],
    [
      'a new heading and a charge',
      'success',
      ledger('after', charge('a')),
      answer({ ...moved, lines: [line('Hooray', 'heading')] }),
    ],
    [
      'a new heading and an emptied cart',
      'success',
      post(1, 200),
      answer({ ...moved, cartEmptied: true, lines: [line('Hooray', 'heading')] }),
    ],
    ['a new heading alone', undefined, answer({ ...moved, lines: [line('Hooray', 'heading')] })],
    [
      'nothing but the empty cart',
      undefined,
      post(1, 200),
      answer({ ...moved, cartEmptied: true, lines: [line('Your cart is empty', 'heading')] }),
    ],
    ['a dialog that only closes', undefined, post(1, 200), answer({ ...moved, cartEmptied: true })],
  ])('%s: %s', (_, outcome, ...facts) => expect(lastOutcomeIn(timelineOf(pay(), facts))?.outcome).toBe(outcome));

  test.each([
    ['after', 'declined', 1],
    ['before', undefined, -1],
  ])('is, by unknown words that came %s the refusal, %s', (_, outcome, offset) => {
    const refused = [pay('declined'), post(1, 402)];
    const shownAt = timelineOf(refused).at(-1).t + offset;
    const lines = [line('Step 2 of 3', 'text', { reply: true, shownAt })];
    expect(lastOutcomeIn(timelineOf(refused, answer({ card: 'declined', lines })))?.outcome).toBe(outcome);
  });

  test('is missing after a charge, with the exception that came between', () => {
    const thrown = { type: 'error', source: 'exception', message: 'TypeError: intent is undefined' };
    const { failure } = verdictOf(ready, pay(), thrown, stalled(), ledger('after', charge('a')));
    expect(failure).toMatchObject({ kind: 'unconfirmed', message: expect.stringContaining(thrown.message) });
  });

  test.each([
    ['nothing was sent', 'success', [], {}],
    ['a payment was sent', 'pending', [post(1, 200)], {}],
    ['the flow awaits a scan', 'pending', [], { expectsWait: true }],
    ['the cart is still full', 'pending', [], { cartEmptied: false }],
  ])('is, by a new order listed as "Pending" when %s, %s', (_, outcome, sent, rest) => {
    const lines = [line('Order #ORD-1798842616154'), line('Pending')];
    const status = { ...said('Pending'), role: 'text' };
    const listed = answer({ ...moved, cartEmptied: true, lines, ...rest });
    expect(lastOutcomeIn(timelineOf(pay(), sent, status, listed))?.outcome).toBe(outcome);
  });

  test('is a success when only the second click of two is refused', () => {
    const facts = timelineOf(pay('valid', 2), post(1, 200), post(2, 409), said(THANKS), said(DECLINE), answer());
    expect(lastOutcomeIn(facts)?.outcome).toBe('success');
  });

  test('is marked for review when no known words bear it out', () => {
    const hooray = answer({ ...moved, cartEmptied: true, lines: [line('Hooray', 'heading')] });
    expect(verdictOf(pay(), post(1, 200), hooray)).toMatchObject({
      status: 'passed',
      findings: [{ kind: 'unworded-confirmation', needsReview: true }],
    });
  });

  test('rests on the messages, and not on what the driver made of them', () => {
    const run = (text) => labelOf(pay(), post(1, 200), said(text), answer(), expected('outcome', 'success'));
    expect([run(THANKS), run(DECLINE)]).toEqual(['passed', 'false-decline/good-card']);
  });

  test('is the same when worked out twice', () => {
    const once = withConclusions(timelineOf(pay(), said(THANKS), answer(), expected('outcome', 'success')));
    expect(withConclusions(once)).toEqual(once);
  });
});

describe('a recording of version 1', () => {
  const folder = new URL('../../fixtures/version-1/', import.meta.url).pathname;
  const recordings = readdirSync(folder).map((name) => [name, readRecording(folder + name)] as const);

  test.each(recordings)('%s keeps its verdict', (name, recording) => {
    const { status, failure } = diagnose(recording);
    expect(recording.manifest.version).toBe(1);
    expect(failure ? `${failure.category}.${failure.kind}` : status).toBe(name.replace(/_.*/, ''));
  });

  test.each([
    ['words', { text: DECLINE }],
    ['meaning', { meaning: 'declined' }],
  ])('no longer passes once every message has the %s of a decline', (_, change) => {
    const { timeline } = readRecording(`${folder}passed_purchase`);
    const changed: any = timeline.map((fact) => (fact.type === 'message' ? { ...fact, ...change } : fact));
    expect(diagnose({ timeline: changed, complete: true }).status).toBe('failed');
  });
});

describe('thanks that come before the order is sent', () => {
  const outcomeAfter = (...pieces) => lastOutcomeIn(withConclusions(timelineOf(pay(), said(THANKS), pieces)));

  test('do not count once the order has failed, and the form is back or a spinner shown', () => {
    expect(outcomeAfter(post(1, 500), answer())).toBeUndefined();
    expect(outcomeAfter(post(1, 500), answer({ lines: [line(THANKS, 'alert')] }))).toMatchObject({
      outcome: 'success',
    });
    expect(outcomeAfter(post(1, 500), answer({ ...moved, busy: 'a spinner' }))).toBeUndefined();
    const keptIn = { type: 'request-failed', id: 1, reason: 'net::ERR_BLOCKED_BY_CLIENT' };
    expect(outcomeAfter(post(1), keptIn, answer())).toBeUndefined();
    expect(outcomeAfter(post(1, 200), answer())).toMatchObject({ outcome: 'success' });
  });

  test('are not final while the page is busy', () => {
    const isEarly = (rest, ...sent) => {
      const timeline = timelineOf(pay(), sent, said(THANKS), answer({ page: 'working', ...rest }));
      return isPremature(timeline, timeline.at(-1), { outcome: 'success', messages: [] });
    };
    expect(isEarly({ busy: 'a spinner' })).toBe(true);
    expect(isEarly({ busy: 'a spinner' }, post(1, 200))).toBe(false);
    expect(isEarly({})).toBe(false);
  });
});

test('an error that still stands answers a second press whose request failed too', () => {
  const standing = answer({ page: 'over', lines: [line('Something went wrong', 'alert', { age: 'standing' })] });
  const { failure } = verdictOf(pay(''), post(1, 404), standing, expected('outcome', 'success', 'error'));
  expect(failure).toMatchObject({ kind: 'server-error', needsReview: true });
});

test('a decline with no card and no request is marked for review', () => {
  const { failure } = verdictOf(pay(''), said(DECLINE), answer(), expected('outcome', 'success', 'declined'));
  expect(failure).toMatchObject({ category: 'false-decline', needsReview: true });
});

test.each([
  [{ gone: true }, 'success'],
  [{ gone: true, fleeting: true }, undefined],
])('thanks that are %j come to %s', (state, outcome) => {
  const lines = [THANKS, 'Order number: 48213'].map((text) => ({ ...line(text, 'heading'), ...state }));
  const timeline = timelineOf(pay(), said(THANKS, 'heading'), answer({ ...moved, page: 'over', lines }));
  expect(lastOutcomeIn(timeline)?.outcome).toBe(outcome);
});
