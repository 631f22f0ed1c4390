// What the planner asks the driver to do, and what the driver tells it in return.
import type { FieldName } from '../model/fields.js';
import type { Action, Control, Field, Message, Scene } from '../model/scene.js';
import type { Confidence } from '../model/scene-terms.js';

/** An option by its name, the one for a payment method (a card by default), or the nth real one. */
export type Choice = { name: string } | { method: string | undefined } | { nth: number };

export type Act =
  /** The page need not change. With `ifClear`, nothing is moved aside to get at it. */
  | { act: 'click'; control: Control; times?: number; ifClear?: boolean }
  /** The page must answer. */
  | { act: 'go-on'; control: Action }
  /** Puts `count` of the next item in the cart. */
  | { act: 'add'; control: Action; count?: number }
  /** The press that is left for the `pay` step. `rivals` fit as well. */
  | { act: 'pay'; control: Action; rivals?: Action[] }
  /** Gives fields the buyer's values, until one may have changed the form. */
  | { act: 'fill'; fields: Field[]; ifClear?: boolean }
  /** `press`: a key to press afterwards. */
  | { act: 'type'; control: Field; value: string; press?: 'Enter' | 'Tab' }
  /** Tries another value of the kind. */
  | { act: 'retype'; control: Field; refusal?: string }
  /** Types, by default the buyer's value, and takes the nth suggestion if there are any. */
  | { act: 'suggest'; control: Field; value?: string; nth?: number }
  | { act: 'choose'; control: Control; choice: Choice }
  | { act: 'tick'; control: Field }
  | { act: 'scroll'; to: 'top' | 'end' }
  | { act: 'back' }
  | { act: 'reopen'; url: string }
  /** `exhausted`: nothing stood in the way but the page itself. */
  | { act: 'stop'; wanted: string; considered: Control[]; exhausted?: boolean }
  /** The last click, though it did not say so, was the payment. `unasked`: it only chose or typed. */
  | { act: 'paid'; unasked?: boolean };

/** What a move achieves if it works. */
export type Gain = 'form' | 'coupon' | 'method' | 'quantity' | 'account' | 'login';

export type Move = Act & {
  tactic: string;
  reason: string;
  confidence: Confidence;
  /** The same for a move that would only repeat this one. */
  key: string;
  gains?: Gain;
  /** It gives the page something that the last press may have lacked. */
  mends?: boolean;
  /** The page's words that the buyer gives in to. */
  adapts?: string;
};

export type MoveOf<Name extends Act['act']> = Extract<Move, { act: Name }>;

export interface Result {
  /** `skipped`: the control had gone, or there was nothing to do. `answered`: the payment has its outcome. */
  effect: 'done' | 'skipped' | 'ignored' | 'disabled' | 'covered' | 'refused' | 'answered';
  /** What the page said against going on. */
  objections?: Message[];
  /** A request went out that may have changed something on the server. */
  changedServer?: boolean;
  /** The fields that a `fill` got to. */
  filled?: Field[];
}

export interface Item {
  /** Without one, whatever can be bought. */
  name?: string;
  quantity?: number;
  variant?: string;
}

/** What the flow asks of one `checkout`. */
export interface Goal {
  coupon?: string;
  method?: string;
  /** The card is one that the page itself should refuse. */
  hasBadCard: boolean;
  /** The fields, and the labels, whose values come from the flow. */
  given: readonly FieldName[];
  labels: readonly string[];
  maySignUp: boolean;
  /** The card of an earlier try has to be replaced, on a page that may lie behind this one. */
  replacesCard: boolean;
}

/** How far the purchase has come, by the evidence of the scenes and results so far. */
export interface Progress {
  /** Still to be put in the cart. */
  items: readonly Item[];
  added: number;
  /** The shop's shelves and cart lie behind. */
  inCheckout: boolean;
  hasCard: boolean;
  /** With another method a card is left alone, until that method's own page asks for one. */
  wantsCard: boolean;
  gained: readonly Gain[];
}

export interface Turn {
  scene: Scene;
  progress: Progress;
  move: Move;
  result: Result;
}

/** One `checkout` so far: all that the planner goes by, beside the scene in view. */
export interface Journey {
  goal: Goal;
  start: Progress;
  turns: readonly Turn[];
}

export const controlOf = (move: Move) => ('control' in move ? move.control : undefined);
export const isPress = (move: Move): move is MoveOf<'go-on' | 'add' | 'pay'> => /^(go-on|add|pay)$/.test(move.act);
export const makesMember = ({ gains }: Move) => gains === 'account' || gains === 'login';
/** The turn in which the buyer last signed up or logged in, or -1. */
export const joinedAt = (turns: readonly Turn[]) => turns.findLastIndex(({ move }) => makesMember(move));
/** An Add that was pressed, and not refused. */
export const isMadeAdd = ({ move, result }: Turn) => move.act === 'add' && /^(done|ignored)$/.test(result.effect);

export const opensCart = ({ tactic, confidence }: Move) => tactic === 'open-cart' && confidence === 'sure';
