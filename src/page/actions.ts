// Finds and describes what a buyer can click.
import type { ActionDescription } from '../model/descriptions.js';
import type { SurveyedAction } from '../model/scene.js';
import { CONTROL_SELECTOR, LIGATURES, ligatureOf, nearbyText, textOf, tidy, tiedLabel } from './describe/text.js';
import { closestDeep, parentOf, queryDeep } from './describe/tree.js';
import { isVisible } from './describe/visibility.js';
import { formOf, idOf, isDisabled } from './elements.js';
import type { Layers } from './layers.js';
import { refOf } from './replay/replay.js';

const BUTTON_INPUTS = 'input:is([type=submit], [type=button], [type=image])';
const ACTIONS = `a[href], button, summary, ${BUTTON_INPUTS}, [role=button], [role=link], [role=tab], [role=menuitem], [role=option]`;
const SELECTED =
  '[aria-selected=true], [aria-pressed=true], [aria-checked=true], [aria-expanded=true], [data-state=active], [data-state=on], .selected, .active';
const PRICE =
  /\p{Sc}\s?\d|\d\s?[\p{Sc}元円]|\d[.,]\d\d(?!\d)|\d\s?(kr|zł|Kč|Ft|lei|F?CFA|T[Ll]|D[HATh]|USD|EUR|VND|đ|руб|грн|сум|so.?m|บาท|원|ر\.س|د\.إ|ريال|جنيه|درهم)(?!\p{Ll})|(?<![A-Z])(Rs|Rp|RM|Tk|[KUT][Ss]h|kr|R|[A-Z]{3})\.?\s?\d[\d,.]/u;
/** A catalogue repeats its buttons and has links without end. What matters is near the top or the bottom. */
const MOST = { alike: 100, links: 400, others: 800 };
const CARD = { depth: 4, length: 600 };
const SCREEN = { buttons: 2, length: 200 };
const HEADER_HEIGHT = 110;
const LONGEST_NAME = 60;

export const showsPrice = (text: string) => PRICE.test(text);

const listening = new WeakSet<object>();

/** A plain element with a click listener is a button to the buyer. */
export function watchClickListeners(): void {
  EventTarget.prototype.addEventListener = new Proxy(EventTarget.prototype.addEventListener, {
    apply(original, target: unknown, parameters: unknown[]) {
      if (parameters[0] === 'click' && target instanceof Element) listening.add(target);
      return Reflect.apply(original, target, parameters);
    },
  });
}

const hasPointer = (element: Element | null) => element !== null && getComputedStyle(element).cursor === 'pointer';

/** It may hold a heart or a star, and have no pointer where its styles did not load. */
const isProductCard = (element: Element) =>
  element.querySelectorAll('img').length === 1 &&
  element.textContent.length < CARD.length &&
  showsPrice(element.textContent);

/** A kiosk's first screen, which may have a way out in its corner. Its styles may not have loaded. */
const isOneLargeButton = (element: Element) =>
  (hasPointer(element) || element.classList.contains('cursor-pointer')) &&
  !element.querySelector(CONTROL_SELECTOR) &&
  element.querySelectorAll(ACTIONS).length <= (element.textContent.length < SCREEN.length ? SCREEN.buttons : 0);

function isAction(element: Element): boolean {
  if (element.matches(ACTIONS)) return element.matches(BUTTON_INPUTS) || !element.matches(CONTROL_SELECTOR);
  if (!(element instanceof HTMLElement || element instanceof SVGElement)) return false;
  const handles = element.onclick !== null || listening.has(element);
  if (!handles && !(hasPointer(element) && !hasPointer(parentOf(element)))) return false;
  // A custom list's value may have listeners of its own.
  if (element.matches('html, body, form') || element.closest(CONTROL_SELECTOR)) return false;
  // A label with no control, and a handler of its own, is an option that only looks like a radio button.
  if (element instanceof HTMLLabelElement && (!handles || element.control || element.querySelector(CONTROL_SELECTOR)))
    return false;
  if (handles && isOneLargeButton(element)) return true;
  // A wrapper that only passes clicks on, or listens for a whole page, is no button itself.
  return (
    !element.querySelector('input, select, form, main, h1, nav') &&
    (hasPointer(element) || !element.querySelector(ACTIONS) || isProductCard(element))
  );
}

function hintsOf(element: Element): string {
  const parts = [
    element,
    ...[...element.querySelectorAll('svg, i, use, img, span[class*=icon], [data-icon]')].slice(0, 3),
  ];
  const names = ['id', 'class', 'name', 'data-testid', 'data-test', 'data-icon', 'data-lucide', 'data-action'];
  const files = parts.slice(1).map((part) => (part.getAttribute('src') ?? part.getAttribute('href') ?? '').slice(-40));
  const ligatures = [element, ...element.querySelectorAll(LIGATURES)].slice(0, 4).map(ligatureOf);
  const icons = ligatures.map((name) => (name === 'add' ? 'plus' : name));
  return [...icons, ...parts.flatMap((part) => names.map((name) => part.getAttribute(name))), ...files]
    .filter(Boolean)
    .join(' ')
    .slice(0, 600);
}

function describeAction(element: Element): ActionDescription {
  const { type, form } = element as HTMLButtonElement;
  const text = element instanceof HTMLInputElement ? tidy(element.value || element.alt || type) : textOf(element);
  return {
    tag: element.localName,
    role: element.getAttribute('role') ?? '',
    text,
    label:
      tiedLabel(element) ||
      tidy(
        element.getAttribute('title') ??
          element.querySelector('[aria-label]')?.ariaLabel ??
          element.querySelector('title')?.textContent,
      ),
    href: element.getAttribute('href') ?? element.parentElement?.getAttribute('href') ?? '',
    hints: hintsOf(element),
    submits: Boolean(form) && /^(submit|image)$/.test(type),
  };
}

function isPriced(element: Element): boolean {
  let at: Element | null = element;
  for (let depth = 0; at && depth <= CARD.depth && at.childElementCount < CARD.length; depth++, at = parentOf(at)) {
    const text = at.textContent ?? '';
    if (text.replace(/\s+/g, ' ').length > CARD.length) return false;
    if (PRICE.test(text))
      return at === element || at.querySelector('img, svg, h2, h3, h4, [class*=name], [class*=title]') !== null;
  }
  return false;
}

function placeOf(element: Element): SurveyedAction['place'] {
  const landmark = closestDeep(element, 'footer, [role=contentinfo], header, nav, [role=banner]');
  if (landmark && !closestDeep(landmark, 'form, dialog, [role=dialog], aside, article'))
    return landmark.matches('footer, [role=contentinfo]') ? 'footer' : 'header';
  const isAtTop = window === window.top && element.getBoundingClientRect().bottom + scrollY < HEADER_HEIGHT;
  return isAtTop && !closestDeep(element, 'form, main') ? 'top' : 'body';
}

function rowOf(element: Element): SurveyedAction['row'] {
  const parent = element.parentElement;
  const isTwin = (other: Element | null) => other?.localName === element.localName;
  if (
    !parent ||
    element.localName === 'a' ||
    !(isTwin(element.previousElementSibling) || isTwin(element.nextElementSibling))
  )
    return undefined;
  const before = parent.firstElementChild;
  return { id: idOf(parent), label: before && !isTwin(before) ? textOf(before) : nearbyText(parent, false) };
}

function captionOf({ nextSibling, nextElementSibling }: Element): string {
  const bare = nextSibling instanceof Text ? tidy(nextSibling.data) : '';
  return bare || (nextElementSibling && !nextElementSibling.matches(ACTIONS) ? textOf(nextElementSibling) : '');
}

/** Hidden within a product's card that is itself drawn, so that it may show on hover. */
function isFaint(element: Element, layers: Layers): boolean {
  const card = element.parentElement?.parentElement;
  const isDrawn =
    element.checkVisibility() ||
    (element.matches('button') && Boolean(card?.checkVisibility() && card.querySelector('img')));
  return isDrawn && !layers.layerOf(element) && isPriced(element);
}

function fewer(elements: Element[], most: number): Element[] {
  return elements.length > most ? [...elements.slice(0, most / 2), ...elements.slice(-most / 2)] : elements;
}

export function surveyAction(element: Element, layers: Layers, faint = false, rank?: number): SurveyedAction {
  const description = describeAction(element);
  const layer = layers.layerOf(element);
  const isCount = /^\d+$/.test(description.text) && element.querySelector(`svg, img, i, ${LIGATURES}`) !== null;
  const name =
    (isCount ? description.label || `an icon marked ${description.text}` : description.text) ||
    description.label ||
    `an unnamed ${description.role || (description.tag === 'a' ? 'link' : 'button')}`;
  return {
    id: idOf(element, rank),
    ref: refOf(element, name.slice(0, LONGEST_NAME)),
    description,
    disabled: isDisabled(element) || element.classList.contains('disabled'),
    behind: layers.isBehind(element),
    faint,
    selected: element.matches(SELECTED) || element.matches('details[open] > summary'),
    wraps: element.querySelector('button') !== null,
    expands: element.matches('details:not([open]) > summary, [aria-expanded=false]:not([aria-haspopup])'),
    place: placeOf(element),
    layer: layer && idOf(layer),
    priced: isPriced(element),
    row: rowOf(element),
    caption: description.text || description.label ? undefined : captionOf(element),
    form: formOf(element),
  };
}

export function surveyActions(layers: Layers): SurveyedAction[] {
  const seen = new Map<string, number>();
  const ranks = new Map<Element, number>();
  const found = queryDeep('*').filter((element) => {
    // A link or a button around a button is one action, and the button describes it.
    if (
      !isAction(element) ||
      (element.childElementCount === 1 && element.firstElementChild?.matches('button') && element.matches('a, button'))
    )
      return false;
    const look = `${element.localName}|${textOf(element)}|${element.ariaLabel}`;
    ranks.set(element, seen.get(look) ?? 0);
    seen.set(look, (seen.get(look) ?? 0) + 1);
    return (ranks.get(element) ?? 0) < MOST.alike && !element.closest('[data-flowgrade-ignore]');
  });
  const isLink = (element: Element) => element.localName === 'a';
  const kept = new Set([
    ...fewer(found.filter(isLink), MOST.links),
    ...fewer(
      found.filter((each) => !isLink(each)),
      MOST.others,
    ),
  ]);
  return found.flatMap((element) => {
    const visible = kept.has(element) && isVisible(element);
    return visible || (kept.has(element) && isFaint(element, layers))
      ? surveyAction(element, layers, !visible, ranks.get(element))
      : [];
  });
}

/** Whether it is drawn below the foot of a dialog or drawer that is in view, and not in a part that is folded away. */
function isCutOff(element: Element, layer: Element): boolean {
  const [own, outer] = [element.getBoundingClientRect(), layer.getBoundingClientRect()];
  const isBelow = own.height > 0 && own.top >= Math.min(outer.bottom, innerHeight) - 2;
  if (!isBelow || own.left < 0 || own.right > innerWidth || outer.top > innerHeight / 2) return false;
  for (let at = parentOf(element); at && at !== parentOf(layer); at = parentOf(at)) {
    const { overflowY, transform } = getComputedStyle(at);
    if ((overflowY !== 'visible' && at.clientHeight < innerHeight / 3) || (at !== layer && transform !== 'none'))
      return false;
  }
  return element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && isVisible(layer);
}

/** Buttons that no scrolling brings into view. */
export function surveyOutOfReach(layers: Layers): SurveyedAction[] {
  return fewer(queryDeep(ACTIONS), MOST.others).flatMap((element) => {
    const layer = layers.layerOf(element);
    return layer && isCutOff(element, layer) && !isVisible(element) ? surveyAction(element, layers) : [];
  });
}
