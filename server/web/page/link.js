/**
 * The connection: an event stream for output and POSTs for input, since Safari can hang a WebSocket on plain http.
 * It comes back by itself. `messages.py` has the other side.
 */

/**
 * @typedef {{number: number, label: string, value: string, selected: boolean, limit: number, secret: boolean, place: number[] | null}} TextField
 * @typedef {{kind: "typing", serial: number, field: TextField | null}} Typing
 * @typedef {{kind: "end", again: boolean, button: string, note: string}} End
 * @typedef {{kind: "hello", terminal: string} | {kind: "output", text: string} | {kind: "followed"} | {kind: "sound", notes: number[]}} News
 * @typedef {News | Typing | End | {kind: "ping", answer: boolean}} Message
 * @typedef {{keys?: string, field?: number, size?: number[], echo?: boolean}} Input
 *
 * @typedef {object} Listener
 * @property {() => [number, number]} size
 * @property {(message: News | End) => void} hear
 * @property {(field: TextField | null) => void} typing
 * @property {() => void} idle All that was sent has been acted on.
 * @property {() => void} lost
 */

// The server pings every ten seconds.
const MS_OF_SILENCE = 25_000;
const MS_FOR_AN_ECHO = 2_500;
const MS_FOR_A_POST = 8_000;
const [MS_TO_FIRST_RETRY, MS_BETWEEN_RETRIES] = [250, 3_000];

export class Link {
  /** @param {boolean} touch @param {Listener} listener */
  constructor(touch, listener) {
    this.touch = touch;
    this.listener = listener;
    this.loadedAt = Date.now();
    /** @type {EventSource | null} */
    this.stream = null;
    /** The server's name for this screen, while there is one. */
    this.terminal = "";
    /** @type {Input[]} Only the first is on its way, which keeps them in order. */
    this.outbox = [];
    this.serial = this.timer = this.failures = 0;
    this.wasConnected = this.ended = this.doubted = false;
  }

  get busy() {
    return this.outbox.length > 0;
  }

  connect() {
    this.disconnect();
    const [columns, rows] = this.listener.size();
    const opening = { path: location.pathname, columns, rows, touch: this.touch, tab: this.loadedAt };
    const query = Object.entries({ ...opening, again: this.wasConnected }).map(([name, value]) => [name, `${value}`]);
    this.stream = new EventSource(`/stream?${new URLSearchParams(query)}`);
    this.stream.onmessage = (event) => this.hear(JSON.parse(event.data));
    this.stream.onerror = () => this.retry();
    this.expectNewsWithin(MS_FOR_A_POST);
  }

  /** After sleep or a change of network, a stream may have died without saying so. */
  check() {
    if (this.ended) return;
    if (this.terminal) {
      this.doubted = true;
      this.expectNewsWithin(MS_FOR_AN_ECHO);
      this.send({ echo: true });
    } else if (!this.stream) this.connect();
  }

  /** Input that can't go now is dropped, since its position may pass. @param {Input} input */
  send(input) {
    if (this.terminal && this.outbox.push(input) === 1) void this.post();
  }

  /** Sends this in place of any like it that is still waiting. @param {Input} input @param {(input: Input) => boolean} alike */
  sendLatest(input, alike) {
    const last = this.outbox[this.outbox.length - 1];
    if (this.outbox.length > 1 && last && alike(last)) this.outbox.pop();
    this.send(input);
  }

  async post() {
    const { terminal } = this;
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), MS_FOR_A_POST);
    const body = JSON.stringify({ terminal, ...this.outbox[0] });
    const answer = await fetch("/input", { method: "POST", body, signal: patience.signal })
      .then(async (response) => ({ status: response.status, text: await response.text() }))
      .catch(() => null);
    clearTimeout(timer);
    if (terminal !== this.terminal) return;
    if (answer?.status === 403) return this.hear({ kind: "end", again: false, button: "Try again", note: answer.text });
    if (answer?.status !== 200) {
      // The screen may have closed for a reason that is about to come on the stream.
      this.terminal = "";
      this.expectNewsWithin(MS_TO_FIRST_RETRY * 2);
      return;
    }
    this.failures = 0;
    this.outbox.shift();
    if (this.busy) void this.post();
    this.followTyping(JSON.parse(answer.text));
    if (!this.busy) this.listener.idle();
  }

  /** @param {Message} message */
  hear(message) {
    if (message.kind === "hello") [this.terminal, this.wasConnected] = [message.terminal, true];
    // Output may date from before the stream died, so only the echo ends a doubt.
    if (message.kind === "hello" || (message.kind === "ping" && !message.answer)) this.doubted = false;
    if (this.terminal && !this.doubted) this.expectNewsWithin(MS_OF_SILENCE);
    if (message.kind === "ping") {
      if (message.answer) this.send({});
    } else if (message.kind === "typing") this.followTyping(message);
    else {
      if (message.kind === "end") this.end(message);
      this.listener.hear(message);
    }
  }

  /** @param {Typing} typing */
  followTyping({ serial, field }) {
    if (serial <= this.serial) return;
    this.serial = serial;
    this.listener.typing(field);
  }

  /** @param {End} end */
  end({ again }) {
    this.ended = !again;
    if (again) this.retry();
    else this.disconnect();
  }

  retry() {
    this.disconnect();
    this.listener.lost();
    // A whole room loses the server at one moment, and shouldn't come back at one.
    const wait = Math.min(MS_BETWEEN_RETRIES, MS_TO_FIRST_RETRY * 2 ** this.failures++) * (0.5 + Math.random() / 2);
    this.timer = setTimeout(() => this.connect(), wait);
  }

  disconnect() {
    clearTimeout(this.timer);
    this.stream?.close();
    [this.stream, this.terminal, this.outbox, this.serial] = [null, "", [], 0];
  }

  /** @param {number} milliseconds */
  expectNewsWithin(milliseconds) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.retry(), milliseconds);
  }
}
