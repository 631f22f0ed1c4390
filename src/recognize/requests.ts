// What a request is for, from its method and address.

interface RequestDescription {
  method: string;
  url: string;
  /** The browser's resource type, such as `fetch` or `document`. */
  resource?: string;
}

const ANALYTICS_HOST =
  /(^|\.)(google-analytics|googletagmanager|doubleclick|segment|mixpanel|amplitude|hotjar|sentry|posthog|plausible|clarity|datadoghq|nr-data|fullstory|facebook|googlesyndication|googleadservices|intercom|intercomcdn|crisp|tawk|analytics|telemetry|metrics|[mqr]\.stripe)\./;
const ANALYTICS_PATH =
  /(^|[/_.-])(analytics|telemetry|metrics|beacon|collect|track|tracking|logs?|logger|rum|vitals|insights|pixel|stats|heartbeat|page-?views?|ping|csp-report)([/_.-]|$)/i;
/** A ticket shop reads its goods from "/events", and books under "/events/7". */
const EVENTS_PATH = /(^|[/_.-])events?([/_.-](batch|bulk))?\/?$/i;
/** "/payments/collect" takes money, whatever else it sounds like. */
const PAYMENT_PATH = /(^|\/)(pay|payments?|payment[_-]intents|charges?|orders?)(\/|$)/i;

export function isAnalytics(request: RequestDescription): boolean {
  const { url, resource } = request;
  if (resource === 'ping') return true;
  if (resource === 'document' || !URL.canParse(url)) return false;
  const { hostname, pathname } = new URL(url);
  if (ANALYTICS_HOST.test(hostname)) return true;
  const mayBeEvents = canChangeState(request) || resource === 'eventsource';
  const analytics = pathname.search(mayBeEvents && !ANALYTICS_PATH.test(pathname) ? EVENTS_PATH : ANALYTICS_PATH);
  const payment = pathname.search(PAYMENT_PATH);
  return analytics >= 0 && (payment < 0 || analytics < payment);
}

export const namesOrder = ({ url }: RequestDescription) => PAYMENT_PATH.test(new URL(url).pathname);

export const canChangeState = ({ method }: RequestDescription) => !/^(GET|HEAD|OPTIONS)$/i.test(method);

/** It only gets a payment ready, by turning a card into a token or renewing a session. */
export const isPreparation = ({ url }: RequestDescription) =>
  /\/(tokens?|tokenize|payment[_-]methods|refresh)\/?(\?|$)/i.test(url);
