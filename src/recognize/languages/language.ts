import type { FieldName } from '../../model/fields.js';
import type { Intent, Purpose } from '../../model/meanings.js';
import type { Meaning } from '../../model/timeline.js';

/** Words that name no field alone: the form around them decides. */
export type FieldCue =
  /** "Name", "Nom" or "Nombre": the whole name, either part of it, or the name on a card. */
  | 'any-name'
  | 'address'
  | 'card'
  | 'month'
  | 'year'
  | 'date'
  /** The given or family name of a card's holder, in a box of its own. */
  | 'holder-part'
  | 'number'
  | 'birth'
  /** The day from which a card is valid. */
  | 'start-date'
  /** An area that may lie within a city or around it. */
  | 'district'
  /** An apartment or other addition, which a second address line may stand for. */
  | 'unit'
  /** A detail that no second line stands for: a floor, a door. */
  | 'floor'
  | 'building'
  | 'line3'
  /** "Additional", which may as well be a second phone. */
  | 'extra'
  | 'code'
  /** Hides a word that only looks like a field's name. */
  | 'none'
  /** A control outside the vocabulary: a tax id, a middle name. */
  | 'other';
export type FieldConcept = FieldName | Purpose | FieldCue;

/** `none` hides a phrase that only looks like an action. `consent` marks a dialog about cookies, privacy or age. */
export type ActionConcept = Intent | 'none' | 'consent';

export type MessageConcept =
  | Meaning
  | 'weak-success'
  | 'weak-declined'
  | 'weak-invalid'
  | 'weak-pending'
  | 'weak-error'
  /** Something other than an order or a payment: a cart, a coupon, an account. */
  | 'aside'
  /** Right beside a success, makes it none: "successfully cancelled", or a condition that follows its verb. */
  | 'undoing'
  /** Turns what follows into a supposition: "if", "once". */
  | 'condition'
  /** Makes a whole sentence help text or a promise. */
  | 'help'
  | 'negation'
  /** States a rule, which is a refusal only when it is about a field or shown as an error: "must be". */
  | 'rule'
  /** Denies a success without reporting a failure: "No real payment was processed". */
  | 'disclaimer'
  /** Keeps a negated success from being a failure: "not placed yet", "not actually charged". */
  | 'reservation'
  /** Comes before a card's last four digits. */
  | 'ending';

/** `due` is a total that is surely the last one; `partial` only looks like a total. */
export type TotalConcept = 'due' | 'total' | 'partial';

/** The words of hints about a value. `choose` marks a select's prompt, and `example` introduces one. */
export type HintConcept = 'choose' | 'digits' | 'characters' | 'at-least' | 'at-most' | 'example';

/** Words that tell a buyer something about a page, a field or a button, whatever else those mean. */
export type Cue =
  | 'yes'
  /** Offers one more thing to buy. */
  | 'add'
  | 'sign-up'
  | 'login-needed'
  /** A mock login says that it takes whatever it is given. */
  | 'any-login'
  /** Greets a member, or reports a login that worked. */
  | 'welcome'
  | 'empty-cart'
  | 'no-such-page'
  | 'minimum-order'
  | 'optional'
  | 'captcha'
  /** An account has to be confirmed from a mail or a text. */
  | 'open-mail'
  /** Stands before an order's id. */
  | 'order-number'
  | 'one-time-code'
  /** Asks for a code by mail or text, in place of a password. */
  | 'send-code'
  | 'no-delivery'
  | 'pickup'
  /** A way to pay that needs no wallet, bank or second device. */
  | 'cash'
  /** A box that changes the order or the account, and so is never ticked on a guess. */
  | 'preference'
  | 'step'
  | 'search'
  | 'new-address'
  | 'save-address'
  | 'seat'
  /** Asks for a sum of money. */
  | 'amount'
  | 'size'
  | 'free'
  | 'unavailable'
  /** Beside a calendar's icon, asks for a day. */
  | 'day'
  /** The end of a stay or a journey. */
  | 'end-date'
  | 'suggestion'
  /** Shows another picture, card or month, and does no more. */
  | 'carousel'
  /** Marks a form that writes to the shop or joins a list. */
  | 'side-form';

/**
 * Each list is phrases with commas between them. Case, accents, punctuation and the spaces within a phrase do not
 * matter, and a phrase matches whole words. `*` stands for the rest of a word and `..` for a few words. A leading `^`
 * ties a phrase to the start of the text, and `=` to the whole text: use them for words that mean something else in
 * another language, since all languages are matched at once.
 */
export interface Language {
  fields: Partial<Record<FieldConcept, string>>;
  actions: Partial<Record<ActionConcept, string>>;
  messages: Partial<Record<MessageConcept, string>>;
  totals: Partial<Record<TotalConcept, string>>;
  hints: Partial<Record<HintConcept, string>>;
  cues: Partial<Record<Cue, string>>;
}
