import { describe, expect, test } from 'vitest';
import { diagnose, findingsIn } from '../../../src/diagnose/index.js';
import {
  card,
  charge,
  confirmed,
  expected,
  key,
  ledger,
  outcome,
  pay,
  post,
  ready,
  stalled,
  step,
  timelineOf,
  total,
  value,
  verdictOf,
} from './timelines.js';

describe('a verdict', () => {
  const remount = [step(2, 'checkout'), key(4, { focus: 'page', element: 'replaced' })];
  const tried = (method, worked, ...facts) => [
    { type: 'recovery', method },
    facts,
    { type: 'recovery-end', method, worked },
  ];

  test('names the step, the control and what to look at', () => {
    expect(verdictOf(remount).failure).toMatchObject({
      blame: 'page',
      step: 2,
      control: 'Card number',
      recovery: 'not-tried',
      needsReview: false,
      message: expect.stringContaining('Card number was replaced after the 4th key, so focus fell to the page.'),
      hint: 'click Card number and type the remaining 12 digits',
    });
  });

  test('blames the earliest cause, and drops the symptoms that it explains', () => {
    const { findings } = verdictOf(
      remount,
      value(card, 'typed', 'different'),
      pay(),
      stalled(),
      expected('outcome', 'success', 'invalid'),
    );
    expect(findings.map(({ kind }) => kind)).toEqual(['remounted', 'dead-click']);
  });

  test('calls a charge behind a spinner a finding, not the cause', () => {
    const { findings } = verdictOf(
      ready,
      pay(),
      post(1, 200),
      stalled({ busy: 'Paying' }),
      ledger('after', charge('a')),
    );
    expect(findings.map(({ kind }) => kind)).toEqual(['spinner', 'unconfirmed']);
  });

  test('says which recovery worked, and stays failed', () => {
    expect(verdictOf(remount, tried('refocus', false), tried('reload', true))).toMatchObject({
      status: 'failed',
      failure: { recovery: 'reload' },
    });
    expect(verdictOf(remount, tried('refocus', false), tried('reload', false)).failure?.recovery).toBe('none');
    expect(verdictOf(remount, tried('refocus', false), { type: 'recovery', method: 'reload' }).failure?.recovery).toBe(
      'not-tried',
    );
  });

  test('holds nothing that recovery causes against the page', () => {
    const charges = ledger('after', charge('a'), charge('b'));
    expect(
      verdictOf(remount, tried('refocus', true, pay(), charges, { type: 'abort', message: 'late' })).findings,
    ).toHaveLength(1);
  });

  test('is an error for a fault of the set-up, whatever else was seen', () => {
    expect(verdictOf(pay(), stalled(), { type: 'abort', message: 'No ledger.' })).toEqual({
      status: 'error',
      error: { message: 'No ledger.' },
      findings: [],
      unchecked: [],
    });
  });

  test('says what was out, where the error is an outage', () => {
    const outage = { message: 'No answer.', outage: 'ledger' };
    expect(verdictOf({ type: 'abort', ...outage }).error).toEqual(outage);
  });

  test('is an error for a cut-off recording', () => {
    expect(diagnose({ timeline: timelineOf(pay(), stalled()), complete: false })).toMatchObject({
      status: 'error',
      findings: [],
    });
  });

  test('carries warnings on a pass', () => {
    const doubt = { type: 'doubt', wanted: 'Pay', candidates: ['Pay', 'Pay now'] };
    const verdict = verdictOf(doubt, total(), pay(), confirmed, total('49.00', ['usd'], { confirmation: true }), {
      type: 'card-shown',
      lastFour: '1234',
      matches: false,
    });
    expect(verdict.status).toBe('passed');
    expect(verdict.findings.map(({ kind }) => kind)).toEqual(['ambiguous', 'other-total', 'other-card']);
  });

  test.each([
    ['Pay $65.00', ['other-total']],
    ['Pay ₹329', ['other-total']],
    ['Pay $59', []],
    ['Save $10 and pay $59.40', []],
    ['Buy 2 tickets', []],
  ])('compares %s with a total of $59.40', (name, kinds) => {
    const press = pay().map((fact) => ({ ...fact, control: { name } }));
    expect(verdictOf(total('59.40'), press, confirmed).findings.map(({ kind }) => kind)).toEqual(kinds);
  });

  test.each([
    ['a list of orders', 'Total $80.00', ['Total $59.00', 'Total $80.00']],
    ['a product’s name', 'Total Care toothpaste, pack of three tubes $80.00', []],
  ])('takes %s for no other total', (_, text, texts) => {
    const bill = {
      type: 'bill',
      moment: 'confirmation',
      lines: texts.map((text) => ({ text, role: 'text', joint: 1 })),
    };
    const shown = total('80.00', ['usd'], { text, confirmation: true });
    expect(verdictOf(total(), pay(), confirmed, shown, bill).findings).toEqual([]);
  });

  test('waits for the ledger before it calls a success false', () => {
    expect(
      findingsIn(timelineOf(ready, pay(), post(1, 504), outcome('success'), expected('outcome', 'success')), false),
    ).toEqual([]);
  });
});
