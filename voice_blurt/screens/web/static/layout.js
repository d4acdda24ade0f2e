// Type shrinks only as far as `--least`. A scene that is still too big takes the next of these layouts, in scenes.css.

import { fit } from "./dom.js";

const LAYOUTS = ["", "dense", "dense whole", "dense whole tight", "dense whole tight overfull"];

let arranged = "";

export function arrange(scene) {
  const content = () => [innerWidth, scene.clientHeight, document.body.className, scene.textContent].join();
  if (content() === arranged) return fit();
  for (const layout of LAYOUTS) {
    scene.className = layout;
    fit();
    if (scene.scrollHeight <= scene.clientHeight + 1 && scene.scrollWidth <= scene.clientWidth + 1) break;
  }
  arranged = content();
}
