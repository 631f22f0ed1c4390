// Runs in every frame before the page's own scripts.
import { watchClickListeners } from './actions.js';
import { agent } from './agent.js';
import { watchGestures } from './author/gestures.js';
import { listen, stringify } from './channel.js';
import { watchFocus } from './focus.js';
import { sizeLostIcons } from './lost-icons.js';
import { watchPointer } from './pointer.js';
import { AGENT_NAME } from './protocol.js';
import { watchCanvases } from './replay/canvas.js';
import { watchSecrets } from './secrets.js';
import { watchTexts } from './text-watch.js';
import { trackWork } from './work/hooks.js';

/** Set by the script that wraps this bundle: whether flowgrade drives the page, or only watches it. */
declare const isDriven: boolean;

/** Answers as JSON: Playwright's own serialiser is many times slower on a page's worth of descriptions. */
async function answer(method: keyof typeof agent, parameters: unknown[]): Promise<string> {
  try {
    return stringify({ value: await Reflect.apply(agent[method], agent, parameters) });
  } catch (error) {
    return stringify({ error: String(error) });
  }
}

Object.defineProperty(window, AGENT_NAME, { value: { ...agent, answer }, configurable: true });
trackWork();
watchClickListeners();
watchSecrets();
watchCanvases();
watchFocus();
watchPointer();
watchTexts(isDriven);
// Of the events around a navigation, only this one is early enough for a message to get out.
listen(['beforeunload', 'pagehide'], agent.sendAll);
// A popup of the opener's origin keeps the window of its first, empty document, and this script does not run again.
listen(['pageshow'], () => {
  if (!(AGENT_NAME in document) && !window.frameElement) agent.startReplay();
});
agent.startReplay();
if (isDriven) {
  sizeLostIcons();
  // A machine with only loopback counts as offline, though the shop can be reached.
  Object.defineProperty(Navigator.prototype, 'onLine', { get: () => true });
} else watchGestures();
