import { SetupError } from '../../model/errors.js';
import { isLoopback } from '../../provider/http.js';
import { reasonOf } from '../browser.js';
import { cdpOf } from '../observe/cdp.js';
import { Halt, halt, type Session, stopIfFailed, unreachable } from '../session.js';
import { settle } from '../wait.js';
import { beginAction } from './click.js';

/** Resolves to why the browser could not do it, if it could not. */
async function navigate(
  session: Session,
  go: (options: { waitUntil: 'commit'; timeout: number }) => Promise<unknown>,
): Promise<string | undefined> {
  const { observer, settings } = session;
  const { t } = await beginAction(session, { forward: false });
  session.entries.leave();
  const options = { waitUntil: 'commit', timeout: 0 } as const;
  const failure = await observer.frames.guard(observer.page.mainFrame(), () =>
    go({ ...options, timeout: settings.waitMs * 0.99 }).then(() => undefined, reasonOf),
  );
  if (failure?.includes('Timeout')) return failure;
  await settle(session, t);
  stopIfFailed(session);
  return failure && !/interrupted|ERR_ABORTED/.test(failure) ? failure : undefined;
}

export async function goto(session: Session, address: string): Promise<void> {
  const { observer, recording } = session;
  const url = new URL(address, session.url).href;
  if (!/^https?:/.test(url) && new URL(url).protocol !== new URL(session.url).protocol)
    throw new SetupError(`"goto" cannot open ${address}: only http and https are allowed.`);
  if (session.loopbackOnly && /^https?:/.test(url) && !isLoopback(url) && !session.sandbox?.serves(url))
    throw new SetupError(`${url} is on another machine, and --loopback-only refuses it.`);
  const wasReached = recording.timeline.some(({ type }) => type === 'response');
  const failure = await navigate(session, (options) => observer.page.goto(url, options));
  if (failure === undefined) return;
  if (session.recovering) throw new Halt();
  const hasAnswered = wasReached || recording.timeline.some(({ type }) => type === 'response');
  const reason = /net::\w+/.exec(failure)?.[0] ?? (failure.includes('Timeout') ? 'no answer in time' : failure);
  if (reason.includes('ERR_CERT_'))
    throw new SetupError(`The certificate of ${url} is not trusted (${reason}). --ignore-https-errors accepts it.`);
  if (!hasAnswered || /CONNECTION_REFUSED|NAME_NOT_RESOLVED/.test(reason))
    throw unreachable(session, url, `Cannot reach ${url} (${reason}). Check --url, and that the shop is running.`);
  if (failure.includes('Timeout'))
    halt(session, {
      type: 'stalled',
      reason: 'deadline',
      since: session.lastAction.t,
      waitingFor: 'response',
      changed: false,
      pending: [],
    });
}

export async function reload(session: Session): Promise<void> {
  await navigate(session, (options) => session.observer.page.reload(options));
}

/** A router that replaces its entries leaves only the tab's empty start behind. */
export async function hasPageBehind({ observer }: Session): Promise<boolean> {
  const history = await (await cdpOf(observer.page))?.send('Page.getNavigationHistory').catch(() => undefined);
  return !history || history.entries.slice(0, history.currentIndex).some(({ url }) => url !== 'about:blank');
}

export async function goBack(session: Session): Promise<void> {
  const failure = await navigate(session, (options) => session.observer.page.goBack(options));
  // The page before was the answer to a form. The browser asks before sending it again, and a buyer says yes.
  if (failure?.includes('ERR_CACHE_MISS')) await reload(session);
}
