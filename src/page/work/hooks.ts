// Wraps each way in which a page can wait, so that work.ts hears of it.
import { PENDING_BODY } from '../../model/facts.js';
import { listen, now, report } from '../channel.js';
import { AGENT_NAME } from '../protocol.js';
import { hookSockets } from './sockets.js';
import { hookStorage } from './storage.js';
import { hookStreams } from './streams.js';
import { begin, cancel, currentCause, enter, resume, type Work } from './work.js';
import { hookWorkers } from './workers.js';
import { afterConstruction, follow, followCalls, wrap } from './wrap.js';

/** From a navigation's start until the browser reports its request. A download never replaces the page. */
const NAVIGATION_MS = 2000;
const SUSPECT_CODE = /\.(focus|blur|replaceWith|replaceChild(ren)?)\(|innerHTML/;
const STACK_FRAMES = 7;

const callSite = () => new Error().stack?.split('\n', STACK_FRAMES).join() ?? '';

function hookScheduler(start: string, stops: string[], kind: Work['kind'], scheduled: Map<unknown, Work>): void {
  wrap(window, start, (original, [callback, ...rest]) => {
    if (typeof callback !== 'function') return original(callback, ...rest);
    const delay = Math.max(Number(rest[0]) || 0, 0);
    const work = begin(
      kind === 'timer' || kind === 'interval'
        ? {
            kind,
            label: `a ${delay} ms ${kind}`,
            due: now() + delay,
            site: callSite(),
            suspect: SUSPECT_CODE.test(Function.prototype.toString.call(callback)),
          }
        : // A frame that is out of sight gets no animation frames.
          { kind, label: 'an animation frame', expires: now() + NAVIGATION_MS },
    );
    const id = original(
      function (this: unknown, ...given: unknown[]) {
        if (kind === 'interval') work.due = now() + delay;
        else scheduled.delete(id);
        resume(work);
        return Reflect.apply(callback, this, given);
      },
      ...rest,
    );
    scheduled.set(id, work);
    return id;
  });
  for (const stop of stops) {
    wrap(window, stop, (original, [id]) => {
      cancel(scheduled.get(id));
      scheduled.delete(id);
      return original(id);
    });
  }
}

const timeouts = new WeakMap<object, Work>();

/** The page may be waiting for such a signal, or only guarding other work with it. */
function hookTimeoutSignals(): void {
  wrap(AbortSignal, 'timeout', (original, parameters) => {
    const signal = original(...parameters) as AbortSignal;
    const work = begin({ kind: 'unseen', label: 'a timeout', due: now() + Number(parameters[0]) });
    signal.addEventListener('abort', () => (timeouts.has(signal) ? resume(work) : enter(work.cause)));
    timeouts.set(signal, work);
    return signal;
  });
}

function beginRequest(method: unknown, address: unknown): Work {
  const url = URL.parse(String(address), document.baseURI) ?? new URL('about:blank');
  const verb = String(method ?? 'GET').toUpperCase();
  const work = begin({ kind: 'request', label: `${verb} ${url.pathname}`, site: url.origin + url.pathname });
  report({ kind: 'request', method: verb, url: url.href.split('#')[0] ?? '', cause: work.cause.at });
  return work;
}

function hookRequests(): void {
  wrap(window, 'fetch', (original, parameters) => {
    const [input, options] = parameters as [RequestInfo | URL, RequestInit | undefined];
    const request = input instanceof Request ? input : undefined;
    const work = beginRequest(options?.method ?? request?.method, request?.url ?? input);
    if (options?.signal) {
      cancel(timeouts.get(options.signal));
      timeouts.delete(options.signal);
    }
    return follow(original(...parameters), () => work);
  });
  const opened = new WeakMap<object, unknown[]>();
  wrap(XMLHttpRequest.prototype, 'open', (original, parameters, self) => {
    opened.set(self as object, parameters);
    return original(...parameters);
  });
  const sent = new WeakMap<object, Work>();
  // Added at construction, so that it runs before the page's own listeners.
  afterConstruction<XMLHttpRequest>('XMLHttpRequest', (request) =>
    request.addEventListener('readystatechange', () => {
      const work = sent.get(request);
      if (work && request.readyState === request.DONE) resume(work);
    }),
  );
  wrap(XMLHttpRequest.prototype, 'send', (original, parameters, self) => {
    const [method, url] = opened.get(self as object) ?? [];
    cancel(sent.get(self as object));
    if (url !== undefined) sent.set(self as object, beginRequest(method, url));
    return original(...parameters);
  });
}

function hookPromises(): void {
  followCalls(Response.prototype, 'json text blob arrayBuffer formData bytes', 'task', PENDING_BODY);
  followCalls(
    window.SubtleCrypto?.prototype,
    'digest encrypt decrypt sign generateKey deriveKey deriveBits importKey',
    'task',
    'cryptography',
  );
  followCalls(Reflect.get(window, 'Scheduler')?.prototype, 'postTask yield', 'task', 'a task');
  followCalls(WebAssembly, 'compile instantiate compileStreaming instantiateStreaming', 'task', 'WebAssembly');
}

function hookNavigation(): void {
  const expectPage = () => begin({ kind: 'navigation', label: 'a navigation', expires: now() + NAVIGATION_MS });
  (Reflect.get(window, 'navigation') as EventTarget | undefined)?.addEventListener('navigate', (event) => {
    const { destination } = event as Event & { destination?: { sameDocument: boolean } };
    if (destination?.sameDocument) return;
    const work = expectPage();
    // A router may take the navigation over.
    setTimeout(() => event.defaultPrevented && cancel(work));
  });
  wrap(window, 'open', (original, parameters) => {
    expectPage();
    return original(...parameters);
  });
}

export function trackWork(): void {
  const timers = new Map<unknown, Work>();
  hookScheduler('setTimeout', ['clearTimeout', 'clearInterval'], 'timer', timers);
  hookScheduler('setInterval', [], 'interval', timers);
  hookScheduler('requestAnimationFrame', ['cancelAnimationFrame'], 'frame', new Map());
  hookScheduler('requestIdleCallback', ['cancelIdleCallback'], 'frame', new Map());
  hookRequests();
  hookPromises();
  hookTimeoutSignals();
  hookWorkers();
  hookSockets();
  hookStorage();
  hookStreams();
  hookNavigation();
  listen(['pointerdown', 'pointerup', 'click', 'keydown', 'keyup', 'beforeinput', 'message', 'popstate'], (event) => {
    if (event.isTrusted) enter();
  });
  const reportException = (error: unknown, cause: number) =>
    report({
      kind: 'exception',
      message: error instanceof Error ? `${error.name}: ${error.message}` : String(error),
      cause,
    });
  listen(
    ['error'],
    (event) =>
      event instanceof ErrorEvent &&
      event.filename !== AGENT_NAME &&
      reportException(event.error ?? event.message, currentCause().at),
  );
  listen(['unhandledrejection'], (event) => reportException(event.reason, now()));
}
