// The canvas as a window. A browser grants full screen and the mouse only soon after a gesture, so
// a wish that it refuses is made again at the next one.
import {storeInt, textAt} from './memory.js';

export const canvas = document.querySelector('canvas');

const wishes = {fullscreen: false, capture: false};

// Some browsers give a promise, and some nothing.
function ask(request) {
  if (request) Promise.resolve(request.call(canvas)).catch(() => {});
}

function grantWishes() {
  if (canvas.hidden) return;
  if (wishes.capture && !document.pointerLockElement) ask(canvas.requestPointerLock);
  if (wishes.fullscreen && !document.fullscreenElement)
    ask(() => document.fullscreenEnabled && document.documentElement.requestFullscreen());
}

export function releaseCanvas() {
  wishes.capture = wishes.fullscreen = false;
  canvas.style.cursor = '';
  if (document.pointerLockElement) document.exitPointerLock();
}

addEventListener('pointerup', grantWishes);
addEventListener('keydown', event => event.key === 'Escape' || grantWishes());
document.addEventListener('fullscreenchange', () => {
  wishes.fullscreen = document.fullscreenElement !== null;
});

export const canvasCalls = {
  show_canvas() {
    canvas.hidden = false;
    document.getElementById('output').hidden = true;
    grantWishes();
  },

  fit_canvas(size) {
    const box = canvas.getBoundingClientRect();
    const [width, height] =
      [box.width, box.height].map(side => Math.max(1, Math.round(side * devicePixelRatio)));
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    storeInt(width, size);
    storeInt(height, size + 4);
  },

  set_title(text, size) {
    document.title = textAt(text, size);
  },

  set_fullscreen(on) {
    if (wishes.fullscreen === Boolean(on)) return;
    wishes.fullscreen = Boolean(on);
    if (on) grantWishes();
    else if (document.fullscreenElement) document.exitFullscreen();
  },

  is_fullscreen: () => wishes.fullscreen,

  set_cursor(hidden, captured) {
    canvas.style.cursor = hidden || captured ? 'none' : '';
    wishes.capture = Boolean(captured);
    if (captured) grantWishes();
    else if (document.pointerLockElement) document.exitPointerLock();
  },
};
