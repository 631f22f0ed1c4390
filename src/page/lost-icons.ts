// Icon fonts and styles come from other hosts, which a grader often blocks. An icon then has no size, or the window's.
import { isForStyles } from '../model/styles.js';
import { listen } from './channel.js';

/** In a layer, so that every rule of the page's own wins. */
const ICON_SIZE = '@layer { i:empty, ion-icon, iconify-icon { display: inline-block; width: 1em; height: 1em } }';
const DRAWN_ICON_SIZE =
  '@layer { svg:is([viewBox="0 0 24 24"], [viewBox="0 0 20 20"]):not([width]) { width: 1.5em; height: 1.5em } }';

const addressOf = (target: EventTarget | null) =>
  target instanceof HTMLLinkElement ? target.href : target instanceof HTMLScriptElement ? target.src : '';

export function sizeLostIcons(): void {
  const applied = new Set<string>();
  const apply = (rules: string) => {
    if (applied.has(rules)) return;
    applied.add(rules);
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(rules);
    document.adoptedStyleSheets.push(sheet);
  };
  listen(['error'], ({ target }) => {
    const address = addressOf(target);
    if (!address || address.startsWith(`${location.origin}/`)) return;
    apply(ICON_SIZE);
    if (isForStyles(address)) apply(DRAWN_ICON_SIZE);
  });
}
