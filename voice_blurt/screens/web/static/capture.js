// Runs on the audio thread. Each packet carries the number of its first sample, so the game can tell when it was
// heard, however late it arrives.

const PACKET_SECONDS = 0.02;

class Capture extends AudioWorkletProcessor {
  #samples = new Int16Array(sampleRate);
  #length = 0;
  #first = 0;

  process([[input]]) {
    if (!input) return true;
    if (currentFrame !== this.#first + this.#length) this.#flush();
    if (!this.#length) this.#first = currentFrame;
    for (const sample of input) this.#samples[this.#length++] = Math.round(Math.max(-1, Math.min(1, sample)) * 32767);
    if (this.#length >= PACKET_SECONDS * sampleRate) this.#flush();
    return true;
  }

  #flush() {
    if (this.#length) this.port.postMessage({ number: this.#first, samples: this.#samples.slice(0, this.#length) });
    this.#length = 0;
  }
}

registerProcessor("capture", Capture);
