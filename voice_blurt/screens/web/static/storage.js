// What a page keeps in the browser. One that refuses storage keeps it for as long as the page is open.

function shelf(storage) {
  const copy = new Map();
  const tried = (use, otherwise) => {
    try {
      return use(storage());
    } catch {
      return otherwise;
    }
  };
  return {
    get: (key) => tried((real) => real.getItem(key)) ?? copy.get(key) ?? null,
    set(key, text) {
      copy.delete(key);
      const refused = tried((real) => (text === null ? real.removeItem(key) : real.setItem(key, text)), true);
      if (refused) copy.set(key, text);
    },
  };
}

export const browser = shelf(() => localStorage);
export const tab = shelf(() => sessionStorage);
