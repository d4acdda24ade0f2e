// Nobody touches a screen while they shout, and a locked phone hears nothing.

export function stayAwake() {
  let lock;
  const hold = async () => {
    if (document.hidden || (lock && !lock.released)) return;
    lock = await navigator.wakeLock?.request("screen").catch(() => null); // refused on a low battery
  };
  hold();
  document.addEventListener("visibilitychange", hold);
  document.addEventListener("click", hold); // Safari wants a tap first.
}
