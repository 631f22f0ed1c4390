// What the buyer chose, and what the page showed and sent of it. The shapes of the facts that timeline.ts names.
import { z } from 'zod';
import { FIELD_NAMES } from './fields.js';
import { TEXT_ROLES } from './scene-terms.js';

const text = z.string();
const count = z.number();
const flag = z.boolean().optional();

const orderLine = z.object({
  text,
  /** A `field` is the small number in a box or a list, such as a quantity. */
  role: z.enum(TEXT_ROLES),
  /** How deep the element lies that holds both this line and the one before. Lines of one row are joined deepest. */
  joint: count,
});
export type OrderLine = z.infer<typeof orderLine>;

/** An option that the buyer took, and those beside it. */
const takenOption = z.object({ value: text, candidates: z.array(text) });
export type TakenOption = z.infer<typeof takenOption>;

export const wishShape = {
  items: z.array(z.object({ name: text, quantity: count, value: text.optional().describe('The variant.') })),
};

export const goodsShape = {
  /** What the product's card says that may be its name, the likeliest first. */
  candidates: z.array(text),
  /** The same of the other products on the page. */
  considered: z.array(text),
  /** The amounts on its card. */
  prices: z.array(count),
  /** Counts that describe it, as in "2x wings". */
  packs: z.array(count).optional(),
  /** Absent when the card has a control for it that cannot be read. */
  quantity: count.optional(),
  options: z.array(takenOption),
  /** Some price on the page is struck through. */
  reduced: flag,
  /** The number on the cart's button. */
  inCart: count,
  /** The card on the shelves by which the buyer came to this page. */
  opened: z.object({ candidates: z.array(text), prices: z.array(count) }).optional(),
};

export const billShape = {
  /** Just before a coupon is applied or a button that leads on is pressed, or once the order is confirmed. */
  moment: z.enum(['coupon', 'press', 'confirmation']),
  lines: z.array(orderLine),
  /** What the buyer chose on this step, such as a carrier. */
  options: z.array(takenOption).optional(),
  reduced: flag,
};

const sentOrder = z.object({
  /** The fields whose typed values it holds, under whatever names. */
  carries: z.array(z.enum(FIELD_NAMES)),
  /** What it gives for the recipient. `name` is the key. */
  details: z.array(z.object({ name: text, field: z.enum(FIELD_NAMES), value: text })),
  items: z.array(
    z.object({ name: text.optional(), quantity: count, prices: z.array(count), options: z.array(z.object({ text })) }),
  ),
});
export type SentOrder = z.infer<typeof sentOrder>;
export const sentShape = { id: count, ...sentOrder.shape };

/** `dimmed`: under a backdrop through which it may still be made out. `far`: more than a window's height away. */
export const HIDINGS = ['covered', 'dimmed', 'far', 'transparent'] as const;
export type Hiding = (typeof HIDINGS)[number];
