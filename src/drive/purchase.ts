// One `checkout`: the values that the flow gave, the fields that have been dealt with, and the journey so far.

import { isBadCard } from '../diagnose/outcome/meaning.js';
import type { CheckoutOptions } from '../flow/browser-steps.js';
import { FIELD_NAMES, type FieldName, isFieldName } from '../model/fields.js';
import type { Field } from '../model/scene.js';
import type { FactOf } from '../model/timeline.js';
import { FILL_TRIES } from '../route/limits.js';
import type { Goal, Journey, Move, Progress, Turn } from '../route/move.js';
import { cardValues, nameOfCard } from './form/buyer.js';
import { overlay, type Values } from './form/values.js';

export class Purchase implements Journey {
  readonly customer: Values = {};
  readonly cardOverrides: Values = {};
  /** Values for fields that the flow names by their labels. */
  readonly labelled: Record<string, string> = {};
  readonly card: Values;
  readonly cardName: string | undefined;
  /** Fields whose values come from the flow. */
  readonly given: Set<FieldName>;
  /** By `uid`. */
  readonly handled = new Set<string>();
  /** Pages on which a provider's late frames have been waited for. */
  readonly awaitedCardOn = new Set<string>();

  readonly goal: Goal;
  turns: Turn[] = [];
  /** As of the latest move that was planned. */
  progress: Progress;
  planned: Move | undefined;
  /** The product whose card the buyer opened, as long as they stay on its page. */
  opened: FactOf<'goods'>['opened'];

  private readonly refills = new Map<string, number>();
  private readonly values = new Map<string, string[]>();

  constructor(
    { card, customer = {}, coupon, method }: CheckoutOptions,
    public start: Progress,
    allowed: Pick<Goal, 'maySignUp' | 'replacesCard'>,
  ) {
    for (const [key, value] of Object.entries(customer)) {
      if (!isFieldName(key)) this.labelled[key] = value;
      else (key.startsWith('card.') ? this.cardOverrides : this.customer)[key] = value;
    }
    this.card = cardValues(card);
    this.cardName = nameOfCard(overlay(this.card, this.cardOverrides));
    const named = overlay({}, { ...this.customer, ...this.cardOverrides, ...(card !== undefined && this.card) });
    // The default expiry may give way to what a list of years offers.
    if (typeof card !== 'object' || card.expiry === undefined) delete named['card.expiryYear'];
    this.given = new Set(FIELD_NAMES.filter((name) => name in named));
    const labels = Object.keys(this.labelled);
    this.goal = { coupon, method, hasBadCard: isBadCard(this.cardName), given: [...this.given], labels, ...allowed };
    this.progress = start;
  }

  /** For a try at recovery, in which every button gets another chance. */
  forgetTurns(): void {
    this.start = this.progress;
    this.turns = [];
  }

  /** The page has emptied it. */
  reopen({ uid }: Field): void {
    const refills = (this.refills.get(uid) ?? 0) + 1;
    this.refills.set(uid, refills);
    if (refills < FILL_TRIES) this.handled.delete(uid);
  }

  /** By name, since a form that comes back from the server is a new document. */
  valuesTried({ ref }: Field): string[] {
    return this.values.get(ref.field ?? ref.name) ?? [];
  }

  noteValue(field: Field, value: string): void {
    this.values.set(field.ref.field ?? field.ref.name, [...this.valuesTried(field), value]);
  }
}
