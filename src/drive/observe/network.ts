// Records requests and how they end. No header is written, and of a body only the goods and the recipient.
import type { Frame, Request, Response } from '@playwright/test';
import { pathOf } from '../../diagnose/wording.js';
import type { RecordingWriter } from '../../recording/writer.js';
import { noteSent } from '../order/sent.js';

const ASKED = new Set(['document', 'fetch', 'xhr', 'eventsource', 'ping']);
/** What the page's own bookkeeping cannot see it waiting for. */
const LOADED = new Set(['document', 'script', 'stylesheet']);
/** How it looks when our own proxy, for --loopback-only or a sandbox, lets a request go no further. */
const REFUSED = /(PROXY|TUNNEL)_CONNECTION_FAILED/;
const LEAST_COOKIE_LENGTH = 12;
const MOST_REQUESTS = 5000;
const KEPT_REPLIES = 200;
/** A document that may run no script never reports in. */
const GREETING_MS = 1000;

interface Flight {
  id: number;
  startedAt: number;
  frame: Frame | undefined;
  recorded: boolean;
}

function frameOf(request: Request): Frame | undefined {
  try {
    return request.frame();
  } catch {
    // A service worker's request, or a popup's first one.
    return undefined;
  }
}

function isForeignFrame(request: Request, frame: Frame | undefined): boolean {
  const page = frame?.parentFrame() && frame.page().url();
  return Boolean(page && new URL(page).origin !== new URL(request.url()).origin);
}

export class Network {
  /** The bodies of replies, oldest first. Kept only on request, in memory. */
  replies: Promise<string>[] | undefined;

  private readonly flights = new WeakMap<Request, Flight>();
  private readonly loads = new Map<Request, Flight>();
  /** Documents that have arrived, but whose agents cannot yet say what they are waiting for. */
  private readonly starting = new Map<Frame, { startedAt: number; until: number }>();
  private readonly dropped = new WeakSet<Request>();
  /** When the work behind the latest request to each address began. */
  private readonly causes = new Map<string, number>();
  private count = 0;
  /** The latest page that a Refresh header is about to replace. */
  private refresh = { since: 0, until: 0 };

  constructor(private readonly recording: RecordingWriter) {}

  noteCause(method: string, url: string, cause: number): void {
    if (this.causes.size < MOST_REQUESTS) this.causes.set(`${method} ${url}`, cause);
  }

  markDropped(request: Request): void {
    this.dropped.add(request);
  }

  begin(request: Request): void {
    const resource = request.resourceType();
    const flight = { id: 0, startedAt: this.recording.now(), frame: frameOf(request), recorded: false };
    this.flights.set(request, flight);
    if (LOADED.has(resource)) this.loads.set(request, flight);
    if (ASKED.has(resource)) this.record(request, flight);
  }

  private record(request: Request, flight: Flight): void {
    if (this.count >= MOST_REQUESTS || !/^https?:/.test(request.url())) return;
    Object.assign(flight, { id: ++this.count, recorded: true });
    const from = request.redirectedFrom();
    this.recording.add({
      type: 'request',
      id: flight.id,
      method: request.method(),
      url: request.url(),
      resource: request.resourceType(),
      redirectOf: (from && this.flights.get(from)?.id) || undefined,
    });
    noteSent(this.recording, request, flight.id);
  }

  /** A request ends at its response: Playwright never calls it finished while the page leaves the body unread. */
  answer(response: Response): void {
    const request = response.request();
    const flight = this.flights.get(request);
    if (request.resourceType() !== 'document' || response.status() === 204) this.loads.delete(request);
    if (!flight?.recorded) return;
    const refreshMs = request.isNavigationRequest()
      ? Number.parseFloat(response.headers().refresh ?? '') * 1000
      : Number.NaN;
    if (refreshMs >= 0) this.refresh = { since: flight.startedAt, until: this.recording.now() + refreshMs };
    const isHtml =
      /^(fetch|xhr)$/.test(request.resourceType()) && response.headers()['content-type']?.includes('text/html');
    this.recording.add({
      type: 'response',
      id: flight.id,
      status: response.status(),
      ...(isHtml && { html: true }),
      ...this.backgroundOf(request, flight),
    });
    response.headerValues('set-cookie').then(
      (cookies) => {
        for (const value of cookies.map((cookie) => /=([^;]*)/.exec(cookie)?.[1] ?? ''))
          if (value.length >= LEAST_COOKIE_LENGTH) this.recording.redactor.learn('password', value);
      },
      () => {},
    );
    if (!this.replies || request.resourceType() === 'eventsource') return;
    this.replies = [...this.replies.slice(-KEPT_REPLIES), response.text().catch(() => '')];
  }

  finish(request: Request): void {
    this.loads.delete(request);
  }

  fail(request: Request): void {
    const flight = this.flights.get(request);
    this.loads.delete(request);
    const reason = request.failure()?.errorText.replace(REFUSED, 'BLOCKED_BY_CLIENT') ?? 'failed';
    const isScript = request.resourceType() === 'script';
    // A script is worth a fact only when it does not come.
    if (flight && isScript && !reason.includes('ABORTED')) this.record(request, flight);
    if (!flight?.recorded) return;
    const isEmbedded = isScript || (request.isNavigationRequest() && isForeignFrame(request, flight.frame));
    const dropped = this.dropped.has(request) || undefined;
    this.recording.add({
      type: 'request-failed',
      id: flight.id,
      reason,
      dropped,
      // What a page embeds is no answer to the buyer. Whether the payment needed it is judged in diagnose/unreached.ts.
      ...(isEmbedded ? { background: true } : this.backgroundOf(request, flight)),
    });
  }

  /** A frame has a new document, so whatever it was loading has arrived or been given up. */
  arrive(frame: Frame): void {
    for (const [request, { frame: loader, startedAt }] of this.loads) {
      if (loader === frame || (!loader && request.url() === frame.url())) this.loads.delete(request);
      if (loader === frame && request.isNavigationRequest())
        this.starting.set(frame, { startedAt, until: this.recording.now() + GREETING_MS });
    }
  }

  greet(frame: Frame): void {
    this.starting.delete(frame);
  }

  /** Documents, scripts and styles that were asked for since a moment and are still on their way. */
  loading(since: number): string[] {
    const live = [...this.loads].filter(
      ([, { startedAt, frame }]) => startedAt >= since && !frame?.isDetached() && !frame?.page().isClosed(),
    );
    const isStarting = [...this.starting.values()].some(
      ({ startedAt, until }) => startedAt >= since && until > this.recording.now(),
    );
    const labels = live.map(([request]) => `${request.method()} ${pathOf(request.url())}`);
    return isStarting ? [...labels, 'the document'] : labels;
  }

  awaitsRefresh(since: number, deadline: number): boolean {
    const { refresh, recording } = this;
    return refresh.since >= since && refresh.until > recording.now() && refresh.until <= deadline;
  }

  /** While a frame waits for its next document, the browser holds back every call to it. */
  isNavigating(frame: Frame): boolean {
    return [...this.loads].some(([request, flight]) => flight.frame === frame && request.isNavigationRequest());
  }

  private backgroundOf(request: Request, { startedAt }: Flight): { background?: true } {
    const cause = this.causes.get(`${request.method()} ${request.url()}`);
    return cause !== undefined && isOlderThanAction(this.recording, cause, startedAt) ? { background: true } : {};
  }
}

/** Whether work began before the buyer's last click or key press as of some moment. */
export function isOlderThanAction({ timeline }: RecordingWriter, cause: number, moment: number): boolean {
  return (
    cause < (timeline.findLast(({ type, t }) => t <= moment && (type === 'click' || type === 'press'))?.t ?? -Infinity)
  );
}
