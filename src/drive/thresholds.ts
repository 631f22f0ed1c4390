// How long the driver waits, and how often it tries, with the reason for each.
import type { Patience } from '../page/protocol.js';

/** With nothing pending for this long, nothing more will happen. */
export const IDLE_MS = 1000;
/** A starved machine stretches the idle second, since it must have looked this often. */
export const IDLE_LOOKS = 6;
/** A busy page with only an older timer alive may be counting down to its answer. */
export const COUNTDOWN_GRACE_MS = 10_000;
/** Looks start quick and slow down. */
export const POLL = { firstMs: 10, longestMs: 80, growth: 1.5 };

/** After a click or a load: long enough for a render, a fetch and a debounce, but not for a toast to leave. */
export const AFTER_ACTION: Patience = { timersMs: 200, mostMs: 3000 };
/** After an Add: the page may go to its cart a moment later, and would take a quicker buyer out of the checkout. */
export const AFTER_ADD: Patience = { timersMs: 1500, mostMs: 2000 };
/** Before Pay: totals are recalculated after a longer debounce. */
export const BEFORE_PAY: Patience = { timersMs: 1000, mostMs: 5000 };
/** Before a guess at the route, or before deciding that a checkout takes no card: content may still be on its way. */
export const LATE_CONTENT_MS = 5000;

/** No person types this soon after a page has come, so what it mounts by then is there for their first key. */
export const BEFORE_TYPING: Patience = { timersMs: 500, mostMs: 2000 };
/** A router may draw the new page within the old one as that fades out, and then draw it again. */
export const TRANSITION_MS = 1000;
/** After a key: what a typist's next key would come too late for. Work is trusted once it has run twice harmlessly. */
export const AFTER_KEY: Patience = { timersMs: 150, mostMs: 1000, trustAfter: 2 };
/** Every so many keys, trusted work is waited for anyway, since it may act only on a longer value. */
export const CHECKPOINT = { everyKeys: 4, trustAfter: 12 };
/** Trusts only what never ends. */
export const NEVER_TRUST = 1e6;
/** One pause in each value, as when a buyer looks at their card, lets slower work run while focus matters. */
export const MID_VALUE: Patience = { timersMs: 2000, mostMs: 2500, trustAfter: 1 };
/** A field gets this long to finish formatting before a difference counts. */
export const FORMATTING: Patience = { timersMs: 600, mostMs: 1500 };

/** A message that is a surprise for the card used may yet be taken back, as by a retry. */
export const SECOND_THOUGHTS_MS = 4000;
/** `outcome: pending` must hold for this long: a page may turn to paid at its next poll. */
export const PENDING_HOLDS_MS = 3000;
/** A ledger may be written by a webhook some seconds after the page confirms. */
export const LATE_CHARGE_MS = 10_000;
/** After a repeated payment, a second charge gets this long to show. */
export const LATE_DUPLICATE_MS = 3000;
export const LEDGER_POLL_MS = 200;

/** A click that misses because the layout shifted is made again, as a buyer would. */
export const CLICK_TRIES = 3;
/** A tap's click follows the finger's lifting, by as long as a second tap could take. */
export const TAP_MS = 400;

/** At each stop on a keyboard's way: long enough for a handler that passes focus on, or takes it back. */
export const AFTER_TAB: Patience = { timersMs: 50, mostMs: 500 };
/** Focus takes a moment to pass between frames of different processes. */
export const FOCUS_PASSING = { looks: 4, pauseMs: 15 };
/** Presses of one key on the way to one control: more than a catalogue has links, or a list has countries. */
export const MOST_KEY_PRESSES = 1500;
/** Presses that may leave focus where it is. A date, a player or a frame that cannot be read has stops of its own. */
export const MOST_STAYS = { plain: 2, opaque: 40 };

/** With this share of the run's time left, the buyer stops exploring, so that the run still gets a verdict. */
export const TIME_RESERVE = 0.25;
/** A page that keeps changing is waited for this often before one move. */
export const MOST_WAITS = 3;
/** Pages within one `pay`: a provider's, a review, a challenge. */
export const MOST_PRESSES = 8;

/** A screenshot or a last word from a page is not worth more than this. */
export const COURTESY_MS = 3000;
/** When our own event loop is held up this long, a missed deadline says nothing about the page. */
export const STARVED_LAG_MS = 3000;
/** What shows for less than this, nobody has read. */
export const GLIMPSE_MS = 400;
