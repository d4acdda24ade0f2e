// Asks the game for changes to the set-up, one at a time and in order, and keeps the reason for each refusal.

export class Requests {
  constructor(redraw) {
    this.redraw = redraw;
    this.refusals = {}; // by the place on the page that asked
    this.reading = ""; // the name of a file that is on its way
    this.last = Promise.resolve();
  }

  // Resolves to whether it was done.
  edit(place, change) {
    return this.post(place, "/setup", {}, JSON.stringify(change));
  }

  // One byte over the limit is enough for the game to say so.
  async upload(option, file, largest) {
    this.reading = file.name;
    this.redraw();
    await this.post(option, "/upload", { as: option, name: file.name }, file.slice(0, largest + 1));
    this.reading = "";
    this.redraw();
  }

  settled() {
    return this.last;
  }

  post(place, path, fields, body) {
    this.last = this.last.then(async () => {
      const query = new URLSearchParams(location.search);
      for (const name of Object.keys(fields)) query.set(name, fields[name]);
      let refusal;
      try {
        refusal = (await (await fetch(`${path}?${query}`, { method: "POST", body })).json()).refused;
      } catch (error) {
        refusal = path === "/upload" ? "That could not be sent. Is it a file?" : "The game does not answer.";
      }
      this.refusals = { ...this.refusals, start: undefined, [place]: refusal };
      this.redraw();
      return !refusal;
    });
    return this.last;
  }
}
