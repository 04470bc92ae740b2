// Keys, text, pointers and gamepads, queued for ../events.c.
import {canvas} from './canvas.js';
import {encode, heap} from './memory.js';

// In the order of SscEventKind, and of PageEvent.
const [, FOCUS_LOST, KEY, TEXT, MOUSE_MOVE, MOUSE_BUTTON, WHEEL, TOUCH, PAD_ADDED, PAD_REMOVED,
  PAD_BUTTON, PAD_AXIS] = Array(12).keys();
const FIELDS = ['kind', 'control', 'pad', 'down', 'x', 'y', 'motionX', 'motionY', 'amount'];
const LONGEST_TEXT = 31;

const queue = [];

const KEY_NAMES = [
  [/^(Key|Arrow)/, ''], [/^Meta/, 'Super'], [/^(Shift|Control|Alt|Super|Bracket)(Left|Right)$/, '$2$1'],
  [/^Equal$/, 'Equals'], [/^Quote$/, 'Apostrophe'], [/^Numpad/, 'Keypad'], [/Add$/, 'Plus'],
  [/Subtract$/, 'Minus'], [/Decimal$/, 'Period'],
];
const heldKeys = new Set();

function press(code, down) {
  const name = KEY_NAMES.reduce((text, [pattern, other]) => text.replace(pattern, other), code);
  queue.push({kind: KEY, down, text: encode(name)});
  if (down) heldKeys.add(code);
  else heldKeys.delete(code);
}

// Input methods, dead keys and a telephone's keyboard all need a field to type in.
const field = document.querySelector('input');
let wantsText = false;

// The browser keeps its shortcuts, and no other key scrolls the page or moves the focus.
function onKey(event) {
  if (canvas.hidden || event.isComposing) return;
  press(event.code, event.type === 'keydown');
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey || /^F\d/.test(event.code);
  const types = wantsText && !/^(Tab|Arrow|Page|Home|End)/.test(event.key);
  if (!isShortcut && !types) event.preventDefault();
}

function takeText(event) {
  if (event.isComposing) return;
  const bytes = encode(field.value);
  field.value = '';
  for (let at = 0; at < bytes.length; at += LONGEST_TEXT)
    queue.push({kind: TEXT, text: bytes.subarray(at, at + LONGEST_TEXT)});
}

function loseFocus() {
  for (const code of heldKeys) press(code, false);
  queue.push({kind: FOCUS_LOST});
}

// Each button's bit in `buttons`, in the library's order.
const BUTTON_BITS = [1, 4, 2, 8, 16];
let heldButtons = 0;
let mouse = null;

function moveMouse(event, x, y) {
  const [motionX, motionY] = document.pointerLockElement
    ? [event.movementX, event.movementY] : mouse ? [x - mouse.x, y - mouse.y] : [0, 0];
  mouse = {x, y};
  queue.push({kind: MOUSE_MOVE, x, y, motionX, motionY});
  BUTTON_BITS.forEach((bit, control) => {
    if ((event.buttons ^ heldButtons) & bit)
      queue.push({kind: MOUSE_BUTTON, control, down: event.buttons & bit, x, y});
  });
  heldButtons = event.buttons;
}

function followOutside(pointer) {
  try {
    canvas.setPointerCapture(pointer);
  } catch (refusal) {
    // The mouse is being locked, which nothing shows until it is done.
    if (refusal.name !== 'InvalidStateError') throw refusal;
  }
}

function onPointer(event) {
  const [x, y] = [event.clientX * devicePixelRatio, event.clientY * devicePixelRatio];
  if (event.type === 'pointerdown' && !document.pointerLockElement) {
    followOutside(event.pointerId);
    window.focus();
  }
  if (event.type === 'pointerup' && wantsText) field.focus();
  const down = event.type === 'pointerdown' || event.type === 'pointermove';
  if (event.pointerType === 'touch') queue.push({kind: TOUCH, control: event.pointerId, down, x, y});
  else moveMouse(event, x, y);
}

// A notch is about 100 pixels, 3 lines or a page.
function onWheel(event) {
  event.preventDefault();
  queue.push({kind: WHEEL, amount: -event.deltaY / [100, 3, 1][event.deltaMode]});
}

addEventListener('keydown', onKey);
addEventListener('keyup', onKey);
addEventListener('blur', loseFocus);
field.addEventListener('input', takeText);
field.addEventListener('compositionend', takeText);
for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'])
  canvas.addEventListener(type, onPointer);
for (const type of ['contextmenu', 'mousedown', 'mouseup'])
  canvas.addEventListener(type, event => event.preventDefault());
canvas.addEventListener('wheel', onWheel, {passive: false});

// The place of each of the library's buttons in the standard layout, and of the two triggers.
const PAD_BUTTONS = [0, 1, 2, 3, 8, 16, 9, 10, 11, 4, 5, 12, 13, 14, 15];
const TRIGGERS = [6, 7];
const pads = [];

function stateOf(device) {
  const button = place => device.buttons[place] || {pressed: false, value: 0};
  return {
    buttons: PAD_BUTTONS.map(place => button(place).pressed),
    axes: [0, 1, 2, 3].map(axis => device.axes[axis] || 0)
      .concat(TRIGGERS.map(place => button(place).value)),
  };
}

function comparePad(pad, device) {
  const before = pads[pad] || {buttons: [], axes: []};
  if (Boolean(device) !== Boolean(pads[pad])) queue.push({kind: device ? PAD_ADDED : PAD_REMOVED, pad});
  pads[pad] = device && stateOf(device);
  if (!device) return;
  pads[pad].buttons.forEach((down, control) => {
    if (down !== Boolean(before.buttons[control])) queue.push({kind: PAD_BUTTON, pad, control, down});
  });
  pads[pad].axes.forEach((amount, control) => {
    if (amount !== before.axes[control]) queue.push({kind: PAD_AXIS, pad, control, amount});
  });
}

// A frame that is not allowed gamepads throws.
function findPads() {
  try {
    return navigator.getGamepads();
  } catch (refusal) {
    return [];
  }
}

export const eventCalls = {
  poll_gamepads() {
    const devices = findPads();
    for (let pad = 0; pad < Math.max(devices.length, pads.length); pad++)
      comparePad(pad, devices[pad]);
  },

  next_event(fields, text, room, onlyPads) {
    const place = queue.findIndex(event => !onlyPads || event.kind >= PAD_ADDED);
    if (place < 0) return false;
    const [event] = queue.splice(place, 1);
    heap().doubles.set(FIELDS.map(name => Number(event[name] || 0)), fields >> 3);
    heap().bytes.fill(0, text, text + room);
    if (event.text) heap().bytes.set(event.text.subarray(0, room - 1), text);
    return true;
  },

  want_text(wanted) {
    if (wantsText === Boolean(wanted)) return;
    wantsText = Boolean(wanted);
    if (wanted) field.focus({preventScroll: true});
    else field.blur();
  },
};
