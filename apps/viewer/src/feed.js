// The server's events, on one connection for all tabs. A browser opens only six to a server.

const EVENTS = ["model", "update", "message", "diagnostics"];
const RETRY_MILLISECONDS = 2000;

/**
 * The tab that has the lock listens, and passes the events on. It begins afresh for each tab that joins.
 * @param {string} url
 * @param {(name: string, data?: string) => void} take Also gets "open" when the events begin, and "lost".
 */
export function subscribe(url, take) {
  const channel = new BroadcastChannel(location.pathname);
  /** @type {EventSource | undefined} Only in the tab that listens. */
  let stream;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let retry;
  let hasBegun = false;

  /** @type {typeof take} */
  const hear = (name, data) => {
    hasBegun ||= !EVENTS.includes(name);
    if (hasBegun) take(name, data);
  };
  /** @type {typeof take} */
  const tell = (name, data) => {
    channel.postMessage([name, data]);
    hear(name, data);
  };
  const listen = () => {
    clearTimeout(retry);
    stream?.close();
    stream = new EventSource(url);
    for (const name of EVENTS) stream.addEventListener(name, ({ data }) => tell(name, data));
    stream.onopen = () => tell("open");
    stream.onerror = () => {
      stream?.close();
      retry = setTimeout(listen, RETRY_MILLISECONDS);
      tell("lost");
    };
  };
  channel.onmessage = ({ data: [name, data] }) => (name === "join" ? stream && listen() : hear(name, data));
  channel.postMessage(["join"]);
  void navigator.locks.request(location.pathname, () => new Promise(listen));
}
