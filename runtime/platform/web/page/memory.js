// The running program, and its memory as JavaScript sees it.

export const program = {exports: null};

let views = {bytes: new Uint8Array(0)};

// When the memory grows, the old views become empty.
export function heap() {
  if (views.bytes.length === 0) {
    const buffer = program.exports.memory.buffer;
    views = {
      bytes: new Uint8Array(buffer),
      ints: new Int32Array(buffer),
      words: new Uint32Array(buffer),
      floats: new Float32Array(buffer),
      doubles: new Float64Array(buffer),
    };
  }
  return views;
}

export const encode = text => new TextEncoder().encode(text);
export const bytesAt = (address, size) => heap().bytes.slice(address, address + size);

export function textAt(address, size = heap().bytes.indexOf(0, address) - address) {
  return new TextDecoder().decode(bytesAt(address, size));
}

export function storeText(text, address, room) {
  const bytes = encode(text).subarray(0, room - 1);
  heap().bytes.set(bytes, address);
  heap().bytes[address + bytes.length] = 0;
}

export function storeInt(value, address) {
  heap().ints[address >> 2] = value;
}

// As a string of one character for each byte, and back.
export const toCharacters = bytes => Array.from(bytes, byte => String.fromCharCode(byte)).join('');

export function fromCharacters(text) {
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
