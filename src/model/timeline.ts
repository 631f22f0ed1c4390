// The facts of a run, in the order seen. The driver writes them and the detectors judge them.
import { z } from 'zod';
import { OUTAGES } from './errors.js';
import { focusFellShape, keysFailedShape } from './keyboard.js';
import { chargeSchema } from './ledger.js';
import { billShape, goodsShape, HIDINGS, sentShape, wishShape } from './order.js';
import { PROVIDERS, providerActivitySchema } from './provider-activity.js';
import { safetyNoteSchema } from './safety.js';
import { sandboxCommandSchema } from './sandbox-commands.js';
import { ACTS, CONFIDENCES, REGION_KINDS, STAGES, TEXT_ROLES } from './scene-terms.js';

export const OUTCOMES = ['success', 'declined', 'invalid', 'pending'] as const;
export type Outcome = (typeof OUTCOMES)[number];

const controlSchema = z.object({
  /** As a buyer would name it. */
  name: z.string(),
  field: z.string().optional(),
  /** The replay stream that shows it, and its rrweb node id there. */
  stream: z.string().optional(),
  node: z.number().optional(),
});
export type ControlRef = z.infer<typeof controlSchema>;

const fact = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), t: z.number(), ...shape });

const text = z.string();
const count = z.number();
const flag = z.boolean();
/** Marks what `diagnose` has worked out from other facts. Such a fact is never stored. */
const derived = flag.optional();

/** What the page did to a field's element. */
const fate = z.enum(['replaced', 'removed', 'disabled', 'hidden']);
export type Fate = z.infer<typeof fate>;

const progressFacts = [
  fact('step', { step: count, name: text, summary: text, before: text.optional() }),
  fact('screenshot', {
    file: text,
    reason: z.enum(['step', 'page', 'named', 'failure']),
    name: text.optional(),
    /** Where the failing control is in the picture. */
    box: z.object({ x: count, y: count, width: count, height: count }).optional(),
  }),
  fact('unchecked', { what: text }),
  fact('recovery', { method: z.enum(['refocus', 'reload']) }),
  fact('recovery-end', { method: z.enum(['refocus', 'reload']), worked: flag }),
  /** The grader could not go on. */
  fact('abort', { message: text, outage: z.enum(OUTAGES).optional() }),
  /** The last fact of a whole recording. */
  fact('end', {}),
] as const;

const browserFacts = [
  /** `tab` counts from 0 in the order opened. */
  fact('navigation', { url: text, tab: count, top: flag }),
  fact('tab-closed', { tab: count }),
  /** A document began a replay stream. A cross-origin frame names the stream and node of its iframe element. */
  fact('stream', { stream: text, tab: count, parent: z.object({ stream: text, node: count }).optional() }),
  fact('request', { id: count, method: text, url: text, resource: text, redirectOf: count.optional() }),
  /**
   * `html`: a script asked, and got a page.
   * `background`, here and below: it came from work older than the buyer's last action, such as a poll.
   */
  fact('response', { id: count, status: count, html: flag.optional(), background: flag.optional() }),
  /** `dropped`: the flow threw the answer away on purpose. */
  fact('request-failed', { id: count, reason: text, dropped: flag.optional(), background: flag.optional() }),
  fact('error', { source: z.enum(['exception', 'console', 'crash']), message: text, background: flag.optional() }),
  /** Without a control, focus is on the page itself. */
  fact('focus', { control: controlSchema.optional() }),
] as const;

const inputFacts = [
  /** A secret field has no `value`. `card` is a test card's name, `empty`, `expired` or `other`. */
  fact('typing', { control: controlSchema, length: count, value: text.optional(), card: text.optional() }),
  fact('key', {
    control: controlSchema,
    /** Counts from 1. */
    index: count,
    /** Characters of the value still to come; 0 once the field is full. */
    remaining: count,
    key: text.optional(),
    /** Whether the field received the key. */
    landed: flag,
    /** Where focus is, once the work that the key set off is done. */
    focus: z.enum(['field', 'other', 'page']),
    holder: controlSchema.optional(),
    element: fate.optional(),
    length: count,
    caret: count.optional(),
  }),
  /** Keys that some other driver sent with no field focused. */
  fact('stray-keys', { count, lastField: controlSchema.optional(), hint: text.optional() }),
  /** A click on the field did not leave focus in it. */
  fact('focus-refused', { control: controlSchema, holder: controlSchema.optional(), element: fate.optional() }),
  /** What a field holds against what was typed: right after typing, or later. */
  fact('value', {
    control: controlSchema,
    when: z.enum(['typed', 'later']),
    match: z.enum(['same', 'different', 'empty']),
    length: count,
    value: text.optional(),
    typed: text.optional(),
  }),
  fact('choose', { control: controlSchema, value: text }),
  /** `by`: the finger or the key that stood for the mouse. */
  fact('click', { control: controlSchema, clicks: count, by: z.enum(['touch', 'Enter', 'Space']).optional() }),
  /** The page changed under the pointer, so that the last click landed on something else. */
  fact('stray-click', { control: controlSchema }),
  fact('keys-failed', { control: controlSchema, ...keysFailedShape }),
  fact('focus-fell', { control: controlSchema, ...focusFellShape }),
  fact('press', { key: text, control: controlSchema.optional() }),
  /** The click at `since` was the press of Pay. `card` is as in `typing`; absent when the checkout took none. */
  fact('pay', { control: controlSchema, since: count, card: text.optional() }),
  /** The driver departed from its defaults to suit the page. */
  fact('adapted', { control: controlSchema, reason: text }),
  /** Several controls fitted equally, and the first was used. */
  fact('doubt', { wanted: text, candidates: z.array(text) }),
  fact('missing', {
    wanted: text,
    considered: z.array(text),
    /** The page showed next to nothing. */
    blank: flag.optional(),
    /** Every way that the buyer knows was tried, and no login, captcha or mail stood in the way. */
    exhausted: flag.optional(),
  }),
  /** The way forward led back to an earlier page, again. */
  fact('circled', { control: controlSchema, url: text, derived }),
] as const;

export const MEANINGS = [...OUTCOMES, 'error', 'busy'] as const;
export type Meaning = (typeof MEANINGS)[number];

const line = { text, role: z.enum(TEXT_ROLES), red: flag.optional() };

const routeFacts = [
  /** What the buyer saw when choosing the next move. Scenes that differ only by clocks and counters share a `key`. */
  fact('scene', {
    key: text,
    url: text,
    regions: z.array(
      z.object({
        kind: z.enum(REGION_KINDS),
        /** The place in this list of the region that lies over it. */
        coveredBy: count.optional(),
        controls: z.array(z.object({ name: text, means: text.optional(), state: z.array(text).optional() })),
        lines: z.array(z.object(line)),
      }),
    ),
  }),
  /** Comes before the clicks and keys that it takes. A `guess` is the buyer's own probe, and proves nothing. */
  fact('move', {
    tactic: text,
    reason: text,
    confidence: z.enum(CONFIDENCES),
    act: z.enum(ACTS),
    stage: z.enum(STAGES),
    scene: text,
    control: controlSchema.optional(),
  }),
] as const;

const fruitlessWait = {
  /** Nothing was pending any more (`idle`), or the deadline passed. */
  reason: z.enum(['idle', 'deadline']),
  since: count,
  waitingFor: z.enum(['enabled', 'uncovered', 'response', 'outcome']),
  control: controlSchema.optional(),
  /** What covers the control. */
  cover: text.optional(),
  /** What is in the way is told by the `keys-failed` before it. */
  byKeyboard: flag.optional(),
  /** What makes the page look busy. */
  busy: text.optional(),
  /** Whether the page shows anything new since the action. */
  changed: flag,
  /** The first new line. */
  text: text.optional(),
  /** A control that fails validation where the buyer cannot see it. */
  hiddenInvalid: text.optional(),
  pending: z.array(text),
};

const evidenceFacts = [
  /** A line that appeared and may bear on the order. `meaning` is derived, except in version 1, which has no `role`. */
  fact('message', {
    ...line,
    role: line.role.optional(),
    source: z.enum(['page', 'dialog', 'validation']),
    /** When it appeared, if that was before `t`. */
    shownAt: count.optional(),
    /** No other text appeared with it. */
    alone: flag.optional(),
    meaning: z.enum(MEANINGS).optional(),
  }),
  /** How the page stood when the buyer stopped waiting for the answer to the press at `since`. */
  fact('answer', {
    since: count,
    /** `over`: it will say no more. `locked`: Pay stayed disabled, and so was never pressed. */
    page: z.enum(['working', 'quiet', 'over', 'locked']),
    url: text,
    before: z.object({ url: text }),
    /** Its notices, and whatever was not there before the press. */
    lines: z.array(
      z.object({
        ...line,
        /** `novel`: first seen after the press. `back`: seen earlier in the run. `hint`: there before the first key. */
        age: z.enum(['novel', 'back', 'standing', 'hint']),
        /** The press itself brought it, alone or as a notice. */
        reply: flag.optional(),
        /** When such a reply last appeared. */
        shownAt: count.optional(),
        /** It showed after the press, and has gone again. */
        gone: flag.optional(),
        /** It went too soon to be read. */
        fleeting: flag.optional(),
      }),
    ),
    /** The fields that messages stand beside. */
    beside: z.array(z.object({ text, field: text })).optional(),
    /** A field that the page marks as wrong. */
    marked: controlSchema.optional(),
    showsPressed: flag,
    offersPay: flag.optional(),
    /** The cart's count or lines have gone. */
    cartEmptied: flag.optional(),
    showsCode: flag.optional(),
    busy: text.optional(),
    /** As in `pay`. */
    card: text.optional(),
    /** The flow pays by a method that takes a while, or expects to see the payment awaited. */
    expectsWait: flag.optional(),
  }),
  /** `amount` is a decimal such as `59.00`; `currencies` holds every code that the symbol could mean. */
  fact('total', {
    amount: text,
    currencies: z.array(text),
    text,
    /** The same total in other currencies. */
    others: z.array(z.object({ amount: text, currencies: z.array(text) })).optional(),
    confirmation: flag.optional(),
  }),
  /** A confirmation names a card by its last four digits. */
  fact('card-shown', { lastFour: text, matches: flag }),
  /** What the page told the buyer after Pay. Derived from an `answer`; version 1 stored it. */
  fact('outcome', {
    outcome: z.enum([...OUTCOMES, 'error']),
    text,
    /** The field that an `invalid` message concerns. */
    about: text.optional(),
    /** No words that are known said so, only what happened. */
    inferred: flag.optional(),
    derived,
  }),
  /** A wait ended without what it waited for, and the run ended with it. */
  fact('stalled', { ...fruitlessWait, derived }),
  /** A move came to nothing, and the buyer went on looking. `lacking`: what the page asked for and had not got. */
  fact('setback', { ...fruitlessWait, lacking: z.array(text).optional() }),
  fact('frozen', { url: text, since: count }),
  /** Charges and holds that are new since the run began. */
  /** `ofSandbox`: all that reached the provider is on the timeline too. */
  fact('ledger', {
    moment: z.enum(['before-pay', 'after']),
    charges: z.array(chargeSchema),
    ofSandbox: flag.optional(),
  }),
  fact('provider', { provider: z.enum(PROVIDERS), activity: providerActivitySchema }),
  /** The flow had the provider do this. */
  fact('sandbox', { command: sandboxCommandSchema }),
  fact('safety', { note: safetyNoteSchema }),
  /** A signed notification was posted to the shop. */
  fact('notify', { provider: text, url: text, tamper: text.optional(), statuses: z.array(count) }),
  fact('expect', {
    check: z.enum(['outcome', 'charges', 'holds', 'text', 'url', 'total', 'focus', 'request', 'provider']),
    expected: text,
    actual: text,
    held: flag,
  }),
] as const;

const orderFacts = [
  /** The goods that a `checkout` names. */
  fact('wish', wishShape),
  /** The product whose Add is about to be pressed. */
  fact('goods', goodsShape),
  /** The lines around the total, or those of a confirmation. */
  fact('bill', billShape),
  /** What the body of the request with this `id` says of goods and recipient. Nothing else of a body is kept. */
  fact('sent', sentShape),
  /** The answer to Pay is in the page, and never came into the buyer's sight. */
  fact('unseen', { text, hiding: z.enum(HIDINGS), cover: text.optional() }),
] as const;

export const factSchema = z.discriminatedUnion('type', [
  ...progressFacts,
  ...browserFacts,
  ...inputFacts,
  ...routeFacts,
  ...evidenceFacts,
  ...orderFacts,
]);

/** A recording that holds any other kind is from a newer flowgrade. */
export const FACT_TYPES: ReadonlySet<string> = new Set(factSchema.options.map(({ shape }) => shape.type.value));

/** `t` is in milliseconds from the start of the recording. */
export type Fact = z.infer<typeof factSchema>;
export type FactOf<Type extends Fact['type']> = Extract<Fact, { type: Type }>;
export type Timeline = readonly Fact[];

type WithoutTime<Each> = Each extends unknown ? Omit<Each, 't'> : never;
/** A fact before the recording has stamped its time. */
export type NewFact = WithoutTime<Fact>;

export { factsOf } from './facts.js';
