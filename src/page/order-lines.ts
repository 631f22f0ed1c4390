// The lines of a summary or a product's card, with enough of the tree to tell which belong together.
import type { OrderLine } from '../model/order.js';
import { showsPrice } from './actions.js';
import { closestDeep, parentOf, queryDeep } from './describe/tree.js';
import { isVisible } from './describe/visibility.js';
import { containsDeep, elementOf, valueIn } from './elements.js';
import { Layers } from './layers.js';
import { maskText, secretKindOf } from './secrets.js';
import { textsIn } from './text-blocks.js';

/** A longer line is prose. It is left out whole, since a cut could fall within a secret. */
const LONGEST_LINE = 240;
const HEADINGS = 'h1, h2, h3, h4, h5, h6, [role=heading]';
const STRUCK = 'del, s, strike, [class*=line-through], [style*=line-through]';

function pathTo(element: Element): Element[] {
  const path: Element[] = [];
  for (let at: Element | null = element; at; at = parentOf(at)) path.unshift(at);
  return path;
}

function linesUnder(root: Element, isKept: (holder: Element) => boolean = () => true): OrderLine[] {
  const lines: OrderLine[] = [];
  let before: Element[] = [];
  const add = (text: string, role: OrderLine['role'], holder: Element) => {
    if (text.length > LONGEST_LINE || !isKept(holder)) return;
    const path = pathTo(holder);
    const parted = path.findIndex((element, depth) => element !== before[depth]);
    lines.push({ text: maskText(text, holder), role, joint: parted < 0 ? path.length : parted });
    before = path;
  };
  textsIn(
    root,
    undefined,
    ({ text, role }, holder) =>
      add(text, closestDeep(holder, HEADINGS) ? 'heading' : role === 'field' ? 'alert' : role, holder),
    (field) => {
      const value = valueIn(field);
      if (/^\d{1,2}$/.test(value) && !secretKindOf(field) && isVisible(field)) add(value, 'field', field);
    },
  );
  return lines;
}

const isStruck = (element: Element) => getComputedStyle(element).textDecorationLine.includes('line-through');

/** All that no dialog lies over. `reduced`: some price is struck through. */
export function orderLines(): { lines: OrderLine[]; reduced: boolean } {
  const layers = new Layers();
  return {
    lines: linesUnder(document.documentElement, (holder) => !layers.isBehind(holder)),
    reduced: queryDeep(`${STRUCK}, span, small`).some((each) => /\d/.test(each.textContent) && isStruck(each)),
  };
}

/** For each button, the part of the page about its product alone, and which of the `controls` are in it. */
export function cardsOf(buttons: number[], controls: number[]): { lines: OrderLine[]; holds: number[] }[] {
  const elements = buttons.map(elementOf);
  return elements.map((button, index) => {
    if (!button) return { lines: [], holds: [] };
    const neighbours = [elements[index - 1], elements[index + 1]];
    const isShared = (at: Element) => neighbours.some((other) => other && containsDeep(at, other));
    const isWhole = (at: Element) => at.querySelector('h1, h2') && /\d/.test(at.textContent);
    let card = button;
    for (let at = parentOf(card); at && !isShared(at) && !isWhole(card); at = parentOf(at)) card = at;
    return { lines: linesUnder(card), holds: controls.filter((id) => containsDeep(card, elementOf(id) ?? null)) };
  });
}

const CARD_DEPTH = 4;

/** The smallest part of the page around a product's link that has a price, and a picture or a heading. */
export function cardAround(link: number): OrderLine[] {
  const around = pathTo(elementOf(link) ?? document.documentElement).slice(-CARD_DEPTH - 1);
  const card = around.findLast((at) => showsPrice(at.textContent) && at.querySelector(`img, ${HEADINGS}`));
  return card ? linesUnder(card) : [];
}
