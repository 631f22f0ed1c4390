// The words around a control. Every search is bounded, so describing a whole page takes linear time.
import { parentOf } from './tree.js';

export const CONTROL_SELECTOR =
  'input, select, textarea, [role=combobox], [role=checkbox], [role=radio], [role=switch], [aria-haspopup=listbox]';
const HEADING_SELECTOR = 'legend, h1, h2, h3, h4, h5, h6, [role=heading]';
const WITHOUT_PROSE =
  'script, style, template, noscript, svg, select, textarea, option, [role=listbox], [role=combobox]';

const LONGEST_TEXT = 200;
/** How many nodes one search may visit. */
const NODE_BUDGET = 120;
/** Component libraries wrap an input up to about this deep within its labelled group. */
const WRAPPER_DEPTH = 6;
const SECTION_DEPTH = 12;
const SECTION_SIBLINGS = 20;

export const tidy = (text: string | null | undefined) =>
  (text ?? '').replace(/\s+/g, ' ').trim().slice(0, LONGEST_TEXT);
const hasWords = (text: string) => /\p{L}/u.test(text);

export const LIGATURES = '[class*=material-icons], [class*=material-symbols], mat-icon';

/** An icon font draws the text `shopping_cart` as a picture, so that is the icon's name and no caption. */
export const ligatureOf = (element: Element) =>
  element.matches(LIGATURES) ? /^\s*([a-z\d_]+)\s*$/.exec(element.textContent)?.[1] : undefined;

function firstChildOf(node: Node): Node | null {
  return ((node as Element).shadowRoot ?? node).firstChild;
}

interface Reading {
  text: string;
  hasControl: boolean;
}

/** A hidden input, or the native twin that a custom control keeps for its form, does not end a labelled group. */
const isFieldOfItsOwn = (element: Element) =>
  element.matches(`${CONTROL_SELECTOR}, iframe`) && !element.matches('[type=hidden], [aria-hidden=true]');

function read(root: Node): Reading {
  const reading = { text: '', hasControl: false };
  let budget = NODE_BUDGET;
  const visit = (node: Node): void => {
    budget--;
    if (node instanceof Text) reading.text += node.data.slice(0, LONGEST_TEXT * 4);
    if (!(node instanceof Element)) return;
    reading.hasControl ||= isFieldOfItsOwn(node);
    if (node !== root && node.matches(WITHOUT_PROSE)) return;
    if (node.matches('script, style, template, noscript, svg') || ligatureOf(node)) return;
    reading.text += node instanceof HTMLImageElement ? ` ${node.alt} ` : ' ';
    const slotted = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
    for (const each of slotted.slice(0, Math.max(budget, 0))) visit(each);
    for (let child = firstChildOf(node); child && budget > 0; child = child.nextSibling) visit(child);
    reading.text += ' ';
  };
  visit(root);
  return { ...reading, text: tidy(reading.text) };
}

export const textOf = (node: Node) => read(node).text;

let labelsByControl: Map<Node, Map<Element, HTMLLabelElement[]>> | undefined;

/** `element.labels` searches the whole document for each control, so labels are indexed once per batch of calls. */
function labelsOf(element: Element): HTMLLabelElement[] {
  if (!labelsByControl) {
    labelsByControl = new Map();
    void Promise.resolve().then(() => {
      labelsByControl = undefined;
    });
  }
  const root = element.getRootNode() as Document | ShadowRoot;
  let index = labelsByControl.get(root);
  if (!index) {
    index = new Map();
    for (const label of root.querySelectorAll('label')) {
      const control = label.htmlFor ? root.getElementById(label.htmlFor) : label.querySelector(CONTROL_SELECTOR);
      if (control) index.set(control, [...(index.get(control) ?? []).slice(0, 2), label]);
    }
    labelsByControl.set(root, index);
  }
  return index.get(element) ?? [];
}

export function tiedLabel(element: Element): string {
  const root = element.getRootNode() as Document | ShadowRoot;
  const ids = element.getAttribute('aria-labelledby')?.split(/\s+/) ?? [];
  const named = ids.flatMap((id) => root.getElementById?.(id) ?? []).filter((label) => label !== element);
  const texts = [
    named.map(textOf).join(' '),
    labelsOf(element).map(textOf).find(hasWords),
    element.getAttribute('aria-label'),
    // A web component usually takes its label as an attribute of the host.
    root instanceof ShadowRoot ? (root.host.getAttribute('label') ?? root.host.getAttribute('aria-label')) : '',
  ];
  return texts.map(tidy).find(hasWords) ?? '';
}

type Side = 'previousSibling' | 'nextSibling';

/** The nearest words on one side of a node. `blocked`: another control comes first. */
function beside(node: Node, side: Side): { text: string; isLabel: boolean; blocked: boolean } {
  let sibling = node[side];
  for (let seen = 0; sibling && seen < SECTION_SIBLINGS; seen++, sibling = sibling[side]) {
    const { text, hasControl } = read(sibling);
    if (hasControl) return { text: '', isLabel: false, blocked: true };
    const element = sibling instanceof Element ? sibling : undefined;
    if (!hasWords(text) || element?.matches('button, select, [role=alert]')) continue;
    return { text, isLabel: element?.matches('label') ?? false, blocked: false };
  }
  return { text: '', isLabel: false, blocked: false };
}

/** The text that a person would take for the label: before a field, after a box, or floating over the field. */
export function nearbyText(element: Element, labelFollows: boolean): string {
  let at: Element | null = element;
  let following = '';
  let sharesGroup = false;
  for (let depth = 0; at && at !== document.body && depth < WRAPPER_DEPTH; depth++, at = parentOf(at)) {
    const before = beside(at, 'previousSibling');
    const after = beside(at, 'nextSibling');
    if (labelFollows && after.text) return after.text;
    // In a flat run of input, label, input, label, the label before a control is its neighbour's.
    if (after.isLabel && !sharesGroup && (!before.isLabel || startsWithControl(at))) return after.text;
    if (before.isLabel) return before.text;
    if (before.text) return labelAbove(at) || (following && depth > 1 ? following : before.text);
    if (!sharesGroup) following ||= after.text;
    // Month and year, or a prefix and a number, share the label of their group, one level up.
    if ((before.blocked || after.blocked) && (following || sharesGroup)) break;
    sharesGroup ||= before.blocked || after.blocked;
  }
  return following;
}

/** The elements around a control that hold no other, innermost first. */
function wrappersOf(element: Element): Element[] {
  const wrappers: Element[] = [];
  for (let at = parentOf(element); at && wrappers.length < WRAPPER_DEPTH; at = parentOf(at)) {
    const inner = wrappers.at(-1) ?? element;
    if (at.matches('body, form') || at.childElementCount > SECTION_SIBLINGS) break;
    if ([...at.children].some((child) => child !== inner && read(child).hasControl)) break;
    wrappers.push(at);
  }
  return wrappers;
}

/** A custom select shows its value just before its input. The real label then stands further out. */
function labelAbove(element: Element): string {
  const labels = wrappersOf(element).map((wrapper) => beside(wrapper, 'previousSibling'));
  return labels.find((each) => each.isLabel)?.text ?? '';
}

function startsWithControl(element: Element): boolean {
  return element.parentElement?.firstElementChild?.matches(CONTROL_SELECTOR) ?? false;
}

function headingIn(element: Element): Element | undefined {
  let at: Element | null = element;
  for (let depth = 0; at && depth < WRAPPER_DEPTH; depth++, at = at.firstElementChild) {
    if (at.matches(HEADING_SELECTOR)) return read(element).hasControl ? undefined : at;
    if (at.nextElementSibling?.matches(HEADING_SELECTOR) && at !== element) return headingIn(at.nextElementSibling);
  }
  return undefined;
}

/** The legend or heading that an element stands under. */
export function sectionOf(element: Element): string {
  let at: Element | null = element;
  for (let depth = 0; at && depth < SECTION_DEPTH; depth++, at = parentOf(at)) {
    if (at.matches('footer, header, nav, dialog, [role=dialog]')) break;
    let sibling = at.previousElementSibling;
    for (let seen = 0; sibling && seen < SECTION_SIBLINGS; seen++, sibling = sibling.previousElementSibling) {
      const heading = headingIn(sibling);
      if (heading) return textOf(heading);
    }
  }
  return '';
}
