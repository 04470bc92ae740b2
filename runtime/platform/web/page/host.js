// What stands in for an operating system: arguments, streams and files. `ssc run` gives the page
// another host, which is the terminal and the disk. A file's operation throws the name of an errno.
import {encode, fromCharacters, toCharacters} from './memory.js';

const SAVES = '/ssc-saves/';
const LONGEST_OUTPUT = 100000;

const output = document.getElementById('output');
const decoders = [null, new TextDecoder(), new TextDecoder()];
const unsaved = new Map();

export function showMessage(text) {
  const message = document.getElementById('message');
  message.textContent = text;
  message.hidden = false;
}

// This is a format that later versions keep: see lang-spec/shipping.md.
const keyOf = path => 'ssc-save:' + path.slice(SAVES.length);

function readSaved(path) {
  try {
    const text = localStorage.getItem(keyOf(path));
    return text === null ? undefined : fromCharacters(text);
  } catch (refusal) {
    return undefined;
  }
}

function save(path, bytes) {
  try {
    localStorage.setItem(keyOf(path), toCharacters(bytes));
  } catch (refusal) {
    throw refusal.name === 'QuotaExceededError' ? 'ENOSPC' : 'EACCES';
  }
}

function download(path, bytes) {
  const link = document.createElement('a');
  link.download = path.split('/').pop();
  link.href = URL.createObjectURL(new Blob([bytes], {type: 'image/png'}));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

// The address's words are never options, since anyone can write a link.
const pageHost = {
  words: [location.hash === '#notices' ? '--notices' : '--', ...Array.from(new URLSearchParams(location.search),
    ([name, value]) => value ? `${name}=${value}` : name)],
  environment: [],

  write(stream, bytes) {
    const text = decoders[stream].decode(bytes, {stream: true});
    (stream === 1 ? console.log : console.error)(text.replace(/\n$/, ''));
    if (!output.hidden) output.textContent = (output.textContent + text).slice(-LONGEST_OUTPUT);
  },

  read() {
    const line = prompt(output.textContent.split('\n').slice(-10).join('\n'));
    if (line !== null) output.textContent += line + '\n';
    return encode(line === null ? '' : line + '\n');
  },

  readFile(path) {
    const bytes = path.startsWith(SAVES) ? readSaved(path) : unsaved.get(path);
    if (!bytes) throw 'ENOENT';
    return bytes;
  },

  writeFile(path, bytes) {
    if (path.startsWith(SAVES)) return save(path, bytes);
    unsaved.set(path, bytes);
    if (/\.png$/i.test(path)) download(path, bytes);
  },

  listFolder() {
    throw 'ENOENT';
  },

  exit() {},
};

export const host = window.sscHost || pageHost;
