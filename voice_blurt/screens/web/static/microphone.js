// The phone's microphone, as numbered packets.

// The referee compares loudness between phones, and subtracts the host's voice itself: it needs the sound untouched.
const RAW = { channelCount: 1, autoGainControl: false, noiseSuppression: false, echoCancellation: false };
const HIGHEST_RATE = 96000;

export class Microphone {
  state = "off"; // or "starting", "on", "refused"
  level = 0;
  #context;
  #track;

  constructor(deliver, changed) {
    this.deliver = deliver;
    this.changed = changed;
  }

  // Call it from a tap where there is one: some browsers start sound no other way.
  async start() {
    if (this.state === "on") return;
    if (this.state === "starting" || this.#track?.readyState === "live") {
      this.#context.resume();
      if (this.state === "starting") return;
    }
    this.stop();
    this.#become("starting");
    try {
      await this.#open();
    } catch {
      this.stop();
      this.#become("refused");
    }
  }

  stop() {
    if (this.#context) this.#context.onstatechange = null;
    this.#track?.stop();
    this.#context?.close();
    this.#track = this.#context = null;
    this.state = "off";
    this.level = 0;
  }

  async #open() {
    this.#context = new AudioContext();
    if (this.#context.sampleRate > HIGHEST_RATE) {
      this.#context.close();
      this.#context = new AudioContext({ sampleRate: HIGHEST_RATE / 2 });
    }
    const context = this.#context;
    const stream = await navigator.mediaDevices.getUserMedia({ audio: RAW });
    const [track] = stream.getAudioTracks();
    if (context !== this.#context) return track.stop(); // stopped while the browser was asking
    this.#track = track;
    await context.audioWorklet.addModule("/static/capture.js");
    const capture = new AudioWorkletNode(context, "capture", { channelCount: 1, channelCountMode: "explicit" });
    this.source = context.createMediaStreamSource(stream); // kept, or Firefox collects it
    this.source.connect(capture).connect(context.destination); // Silent, but only what reaches the output is run.

    // The count stands still while the phone is locked, so what follows is a new recording.
    let recording;
    const check = () => {
      recording = null;
      this.#become(context.state === "running" && track.readyState === "live" && !track.muted ? "on" : "off");
    };
    context.onstatechange = track.onended = track.onmute = track.onunmute = check;
    capture.port.onmessage = ({ data: { number, samples } }) => {
      if (this.state !== "on" || context !== this.#context) return;
      recording ??= { id: crypto.getRandomValues(new Uint32Array(1))[0], first: number };
      const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0) / 32768;
      this.level = Math.max(Math.sqrt(peak), 0.9 * this.level);
      this.deliver({ recording: recording.id, rate: context.sampleRate, number: number - recording.first, samples });
    };
    context.resume();
    check();
  }

  #become(state) {
    this.state = state;
    this.changed();
  }
}
