// OpenGL ES 3.0's functions, as runtime/device calls them, on WebGL 2. One that takes only numbers
// goes straight to the context.
import {heap, program, storeInt, storeText, textAt} from './memory.js';

let gl = null;
let reportsErrors = false;
let unpacksBuffer = false; // so that the address of pixels is an offset in it
let uniforms = []; // the locations in the program that is in use

// GL's names are places here.
const objects = [null];
const freeNames = [];

function nameOf(object) {
  const name = freeNames.length ? freeNames.pop() : objects.length;
  objects[name] = object;
  return name;
}

function release(name) {
  const object = objects[name];
  objects[name] = null;
  if (name) freeNames.push(name);
  return object;
}

// The view that WebGL wants for pixels of a type, and their place in it.
function pixelsAt(type, address) {
  if (!address) return [null];
  const {bytes, floats, ints, words} = heap();
  if (type === gl.UNSIGNED_BYTE) return [bytes, address];
  return [type === gl.FLOAT ? floats : type === gl.INT ? ints : words, address >> 2];
}

const textIn = (list, place = 0) => textAt(heap().words[(list >> 2) + place]);

const calls = {
  glCreateProgram: () => nameOf(Object.assign(gl.createProgram(), {uniforms: [], places: new Map()})),
  glCreateShader: stage => nameOf(gl.createShader(stage)),
  glDeleteProgram: name => gl.deleteProgram(release(name)),
  glDeleteShader: name => gl.deleteShader(release(name)),
  glShaderSource: (name, count, texts) => gl.shaderSource(objects[name], textIn(texts)),
  glCompileShader: name => gl.compileShader(objects[name]),
  glAttachShader: (name, shader) => gl.attachShader(objects[name], objects[shader]),
  glLinkProgram: name => gl.linkProgram(objects[name]),
  glGetAttribLocation: (name, text) => gl.getAttribLocation(objects[name], textAt(text)),
  glTransformFeedbackVaryings: (name, count, texts, mode) =>
    gl.transformFeedbackVaryings(objects[name],
      Array.from({length: count}, (none, i) => textIn(texts, i)), mode),

  glUseProgram(name) {
    gl.useProgram(objects[name]);
    uniforms = name ? objects[name].uniforms : [];
  },

  glGetUniformLocation(name, text) {
    const [owner, uniform] = [objects[name], textAt(text)];
    if (!owner.places.has(uniform)) {
      const location = gl.getUniformLocation(owner, uniform);
      owner.places.set(uniform, location ? owner.uniforms.push(location) - 1 : -1);
    }
    return owner.places.get(uniform);
  },

  glUniform1i: (place, value) => gl.uniform1i(uniforms[place] || null, value),

  glBindVertexArray: name => gl.bindVertexArray(objects[name]),
  glBindBufferBase: (target, index, name) => gl.bindBufferBase(target, index, objects[name]),
  glBindBufferRange: (target, index, name, offset, size) =>
    gl.bindBufferRange(target, index, objects[name], offset, size),

  glBindBuffer(target, name) {
    if (target === gl.PIXEL_UNPACK_BUFFER) unpacksBuffer = name !== 0;
    gl.bindBuffer(target, objects[name]);
  },

  // WebGL takes a length of 0 for all the rest.
  glBufferData(target, size, address, usage) {
    if (address && size) gl.bufferData(target, heap().bytes, usage, address, size);
    else gl.bufferData(target, size, usage);
  },

  glBufferSubData(target, offset, size, address) {
    if (size) gl.bufferSubData(target, offset, heap().bytes, address, size);
  },

  // Only for reading.
  glMapBufferRange(target, offset, size) {
    const address = program.exports.scratch(size);
    if (address && size) gl.getBufferSubData(target, offset, heap().bytes, address, size);
    return address;
  },

  glUnmapBuffer: () => true,

  glTexImage2D: (target, level, stored, width, height, border, layout, type) =>
    gl.texImage2D(target, level, stored, width, height, border, layout, type, null),
  glTexImage3D: (target, level, stored, width, height, depth, border, layout, type) =>
    gl.texImage3D(target, level, stored, width, height, depth, border, layout, type, null),
  glTexSubImage2D: (target, level, x, y, width, height, layout, type, address) =>
    gl.texSubImage2D(target, level, x, y, width, height, layout, type,
      ...unpacksBuffer ? [address] : pixelsAt(type, address)),
  glReadPixels: (x, y, width, height, layout, type, address) =>
    gl.readPixels(x, y, width, height, layout, type, ...pixelsAt(type, address)),

  glFramebufferTexture2D: (target, point, face, name, level) =>
    gl.framebufferTexture2D(target, point, face, objects[name], level),
  glFramebufferRenderbuffer: (target, point, kind, name) =>
    gl.framebufferRenderbuffer(target, point, kind, objects[name]),
  glDrawBuffers: (count, at) => gl.drawBuffers(heap().words.slice(at >> 2, (at >> 2) + count)),
  glClearBufferfv: (kind, slot, at) => gl.clearBufferfv(kind, slot, heap().floats, at >> 2),
  glClearBufferiv: (kind, slot, at) => gl.clearBufferiv(kind, slot, heap().ints, at >> 2),

  glGetIntegerv: (name, to) => storeInt(gl.getParameter(name), to),

  glGetInteger64v(name, to) {
    storeInt(Math.min(gl.getParameter(name), 0x7fffffff), to);
    storeInt(0, to + 4);
  },

  glGetInternalformativ(target, format, name, room, to) {
    const values = gl.getInternalformatParameter(target, format, name);
    if (values && values.length) storeInt(values[0], to);
  },

  // Asking waits for the GPU, and a browser that runs out of memory loses the context instead.
  glGetError: () => reportsErrors ? gl.getError() : 0,

  // WebGL's own finish does not wait.
  glFinish() {
    const reading = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, reading);
  },
};

function addObjectCalls() {
  for (const kind of ['Buffer', 'Texture', 'Framebuffer', 'Renderbuffer', 'VertexArray']) {
    const [create, remove, bind] = ['create', 'delete', 'bind'].map(verb => gl[verb + kind].bind(gl));
    calls[`glGen${kind}s`] = (count, to) => storeInt(nameOf(create()), to);
    calls[`glDelete${kind}s`] = (count, from) => remove(release(heap().words[from >> 2]));
    if (!calls['glBind' + kind]) calls['glBind' + kind] = (target, name) => bind(target, objects[name]);
  }
  for (const kind of ['Shader', 'Program']) {
    calls[`glGet${kind}iv`] = (name, what, to) =>
      storeInt(gl[`get${kind}Parameter`](objects[name], what), to);
    calls[`glGet${kind}InfoLog`] = (name, room, length, to) =>
      storeText(gl[`get${kind}InfoLog`](objects[name]) || '', to, room);
  }
}

function addUniformCalls() {
  for (const size of [1, 2, 3, 4]) {
    for (const [type, view] of [['fv', 'floats'], ['iv', 'ints']]) {
      const set = gl[`uniform${size}${type}`].bind(gl);
      calls[`glUniform${size}${type}`] = (place, count, at) =>
        set(uniforms[place] || null, heap()[view], at >> 2, size * count);
    }
  }
  for (const [shape, size] of [['2', 4], ['3', 9], ['3x4', 12], ['4', 16]]) {
    const set = gl[`uniformMatrix${shape}fv`].bind(gl);
    calls[`glUniformMatrix${shape}fv`] = (place, count, transposed, at) =>
      set(uniforms[place] || null, false, heap().floats, at >> 2, size * count);
  }
}

// The runtime also imports some that it calls only on the desktop.
function findCall(name) {
  const own = gl && gl[name[2].toLowerCase() + name.slice(3)];
  return calls[name] || (own ? own.bind(gl) : () => {
    throw new Error(`WebGL has no ${name}`);
  });
}

// The screen is a target of the runtime's own, so the canvas needs nothing but colour.
export function glImports(canvas) {
  gl = canvas.getContext('webgl2',
    {alpha: false, antialias: false, depth: false, powerPreference: 'high-performance'});
  if (gl) {
    addObjectCalls();
    addUniformCalls();
  }
  return new Proxy({}, {get: (none, name) => findCall(name)});
}

export const isContextLost = () => gl !== null && gl.isContextLost();

export const contextCalls = {
  open_gl(debug) {
    reportsErrors = debug;
    return gl !== null;
  },
  enable_extension: name => gl.getExtension(textAt(name)) !== null,
};
