// Gives the focus a harmless home when the button that had it goes, so that the keyboard never has to start again.

let last = null;
let amongAnswers = false;

addEventListener("focusin", ({ target }) => {
  last = target;
  amongAnswers = target.closest("#options") !== null;
});

// For a page of forms, where a click on the background is left to take the focus away.
export const focusHasGone = () => last !== null && !last.isConnected;

// Call it after each drawing.
export function keepFocus(home) {
  const answers = document.getElementById("options");
  const asking = answers.querySelector("button:enabled") !== null;
  const held = document.activeElement;
  if (!last || !(held === document.body || held.disabled || (held === answers && !asking))) return;
  const dialog = document.querySelector("dialog[open]");
  if (dialog) dialog.querySelector("[autofocus]")?.focus();
  else if (amongAnswers && asking) {
    answers.tabIndex = -1; // Tab then leads to the first answer, and a stray Enter gives none.
    answers.focus();
  } else home?.focus();
}
