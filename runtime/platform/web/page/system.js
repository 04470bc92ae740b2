// The imports of the C library, which are WASI's, and those of runtime/os/web.
import {host, showMessage} from './host.js';
import {bytesAt, encode, heap, program, storeInt, textAt} from './memory.js';

// WASI's numbers.
const ERRNO = {
  EACCES: 2, EBADF: 8, EEXIST: 20, EIO: 29, EISDIR: 31, ELOOP: 32, ENAMETOOLONG: 37, ENOENT: 44,
  ENOSPC: 51, ENOSYS: 52, ENOTDIR: 54, EPERM: 63, EROFS: 69,
};
const MOST_HELD = 65536;

export class Exit {
  constructor(status) {
    this.status = status;
  }
}

// Output is held until the frame ends, since each write to a host is slow.
let held = {stream: 1, bytes: []};

export function flushOutput() {
  if (held.bytes.length) host.write(held.stream, Uint8Array.from(held.bytes));
  held.bytes = [];
}

function eachPart(parts, count, use) {
  let total = 0;
  for (let i = 0; i < count; i++) {
    const at = (parts >> 2) + 2 * i;
    total += use(heap().words[at], heap().words[at + 1]);
  }
  return total;
}

function write(stream, parts, count, total) {
  if (stream !== 1 && stream !== 2) return ERRNO.EBADF;
  if (stream !== held.stream || held.bytes.length > MOST_HELD) flushOutput();
  held.stream = stream;
  storeInt(eachPart(parts, count, (address, size) => {
    for (const byte of bytesAt(address, size)) held.bytes.push(byte);
    return size;
  }), total);
  return 0;
}

let unread = new Uint8Array(0);

function read(stream, parts, count, total) {
  if (stream !== 0) return ERRNO.EBADF;
  flushOutput();
  if (!unread.length) unread = host.read();
  storeInt(eachPart(parts, count, (address, room) => {
    const taken = unread.subarray(0, room);
    heap().bytes.set(taken, address);
    unread = unread.subarray(taken.length);
    return taken.length;
  }), total);
  return 0;
}

// The two calls by which the C library gets its arguments, or its environment.
function wordCalls(prefix, texts) {
  const words = texts.map(text => encode(text + '\0'));
  return {
    [prefix + '_sizes_get'](count, size) {
      storeInt(words.length, count);
      storeInt(words.reduce((sum, word) => sum + word.length, 0), size);
      return 0;
    },
    [prefix + '_get'](list, address) {
      words.forEach((word, i) => {
        storeInt(address, list + 4 * i);
        heap().bytes.set(word, address);
        address += word.length;
      });
      return 0;
    },
  };
}

// Any other call fails, as when a user's C opens a file.
export const wasi = new Proxy({
  ...wordCalls('args', [document.title, ...host.words]),
  ...wordCalls('environ', host.environment),
  fd_write: write,
  fd_read: read,
  fd_prestat_get: () => ERRNO.EBADF,
  random_get(address, size) {
    heap().bytes.set(crypto.getRandomValues(new Uint8Array(size)), address);
    return 0;
  },
  clock_time_get(clock, precision, time) {
    const milliseconds = clock === 0 ? Date.now() : performance.now();
    new BigInt64Array(heap().bytes.buffer, time, 1)[0] = BigInt(Math.round(milliseconds * 1e6));
    return 0;
  },
  proc_exit(status) {
    throw new Exit(status);
  },
}, {get: (calls, name) => calls[name] || (() => ERRNO.ENOSYS)});

function fileCall(name, operation = path => host[name](path)) {
  return (path, ...rest) => {
    if (!host[name]) return ERRNO.ENOSYS;
    try {
      flushOutput();
      operation(textAt(path), ...rest);
      return 0;
    } catch (problem) {
      if (typeof problem !== 'string') throw problem;
      return ERRNO[problem] || ERRNO.EIO;
    }
  };
}

function give(bytes, addressPlace, sizePlace) {
  const address = program.exports.allocate(bytes.length + 1);
  if (!address) throw 'EIO';
  heap().bytes.set(bytes, address);
  storeInt(address, addressPlace);
  storeInt(bytes.length, sizePlace);
}

export const systemCalls = {
  seconds: () => performance.now() / 1000,
  show_fault: message => showMessage(textAt(message)),
  read_file: fileCall('readFile', (path, ...places) => give(host.readFile(path), ...places)),
  list_folder: fileCall('listFolder', (path, ...places) => give(host.listFolder(path), ...places)),
  write_file: fileCall('writeFile', (path, at, size) => host.writeFile(path, bytesAt(at, size))),
  remove_file: fileCall('removeFile'),
  make_folder: fileCall('makeFolder'),
};
