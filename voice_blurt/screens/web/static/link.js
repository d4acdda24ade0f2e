// The line to the game: a WebSocket, and POST whenever that is not open. iOS may never open one to a self-signed server.

const STALE_SECONDS = 0.5; // The game waits no longer for a phone, so older sound is only in the way of new.
const SILENCE_MS = 5000;
const RETRY_MS = 2000;
const POST_MS = 50;
const POLL_MS = 300;

const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

// Rejects with the game's `status` and message, or with no status if the game did not answer.
export async function post(path, body) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), SILENCE_MS);
  let response, answer;
  try {
    body = body instanceof ArrayBuffer ? body : JSON.stringify(body);
    response = await fetch(path, { method: "POST", body, signal: abort.signal });
    answer = await response.json();
  } catch {
    throw new Error("The game does not answer. Is this phone on the same Wi-Fi?");
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) throw Object.assign(new Error(answer.refused), { status: response.status });
  return answer;
}

// Consecutive packets as one: see HEADER in phones.py. None make the empty packet, which says "no microphone".
function encode(packets) {
  if (!packets.length) return new ArrayBuffer(0);
  const buffer = new ArrayBuffer(12 + 2 * packets.reduce((sum, packet) => sum + packet.samples.length, 0));
  const [{ recording, rate, number }] = packets;
  new Uint32Array(buffer, 0, 3).set([recording, rate, number]);
  for (const packet of packets) new Int16Array(buffer, 12).set(packet.samples, packet.number - number);
  return buffer;
}

export class Link {
  online = false;
  #socket;
  #waiting = [];
  #closed = false;

  // `changed(state, error)` has no state when the line has failed. `ended(error)`: the seat is no longer this page's.
  constructor(token, { recording, changed, ended }) {
    Object.assign(this, { query: `?token=${encodeURIComponent(token)}`, recording, changed, ended });
    this.#keepSocket();
    this.#keepPosting();
  }

  ask = (path, message = {}) => post(path + this.query, message);

  send(packet) {
    if (this.#open) {
      if (this.#socket.bufferedAmount < 2 * packet.rate * STALE_SECONDS) this.#socket.send(encode([packet]));
      return;
    }
    const last = this.#waiting.at(-1);
    const follows = last?.recording === packet.recording && last.number + last.samples.length === packet.number;
    const fresh = (old) => packet.number - old.number < packet.rate * STALE_SECONDS;
    this.#waiting = [...(follows ? this.#waiting.filter(fresh) : []), packet];
  }

  close() {
    this.#closed = true;
    this.#socket.close();
  }

  get #open() {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  #receive(state) {
    if (this.#closed) return;
    this.online = true;
    this.changed(state);
  }

  #fail(error) {
    if (this.#closed) return;
    this.online = false;
    if (error.status !== 401 && error.status !== 410) return this.changed(null, error);
    this.close();
    this.ended(error);
  }

  async #keepSocket() {
    while (!this.#closed) {
      const socket = (this.#socket = new WebSocket(`wss://${location.host}/socket${this.query}`));
      let heard = performance.now();
      socket.onopen = () => this.#waiting.length && socket.send(encode(this.#waiting.splice(0)));
      socket.onmessage = (event) => {
        heard = performance.now();
        this.#receive(JSON.parse(event.data));
      };
      // Any other refusal is met again by POST, which is also told why.
      socket.onclose = (event) => event.code === 4410 && this.#fail({ status: 410 });
      do {
        await sleep(RETRY_MS / 2);
        if (this.#open && !this.recording()) socket.send(encode([]));
      } while (socket.readyState <= WebSocket.OPEN && performance.now() - heard < SILENCE_MS);
      socket.close();
      await sleep(RETRY_MS / 2);
    }
  }

  async #keepPosting() {
    while (!this.#closed) {
      if (!this.#open && (this.#waiting.length || !this.recording())) {
        try {
          const state = await this.ask("/sound", encode(this.#waiting.splice(0)));
          if (!this.#open) this.#receive(state);
        } catch (error) {
          if (!this.#open) this.#fail(error);
          await sleep(RETRY_MS / 2);
        }
      }
      await sleep(this.recording() ? POST_MS : POLL_MS);
    }
  }
}
