// Unpacks the program, starts it, and runs its frames.
import {canvas, canvasCalls, releaseCanvas} from './canvas.js';
import {eventCalls} from './events.js';
import {host, showMessage} from './host.js';
import {encode, fromCharacters, program} from './memory.js';
import {closeAudio, soundCalls} from './sound.js';
import {Exit, flushOutput, systemCalls, wasi} from './system.js';
import {contextCalls, glImports, isContextLost} from './webgl.js';

const GOES_ON = -1;
const JUMP = Symbol('longjmp');

// Firefox has an error of its own.
const isOverflow = error =>
  error.name === 'InternalError' || (error instanceof RangeError && /stack/i.test(error.message));

// A function with a setjmp calls others through here. See runtime/os/web/jump.c.
function invoke(index, ...values) {
  const {__stack_pointer: stack, __indirect_function_table: table} = program.exports;
  const pointer = stack.value;
  try {
    return table.get(index)(...values);
  } catch (error) {
    stack.value = pointer;
    if (error !== JUMP && !isOverflow(error)) throw error;
    if (error !== JUMP) faultForStack();
    stack.value = pointer;
  }
}

function faultForStack() {
  try {
    program.exports.fault_for_stack();
  } catch (error) {
    if (error !== JUMP) throw error;
  }
}

function fail(reason) {
  flushOutput();
  host.write(2, encode(`${document.title}: error: ${reason}\n`));
  showMessage(reason);
  return 1;
}

const LOST = 'The browser took the GPU away from this page. Reload it to start again.';

// Gives the exit status, or GOES_ON.
function enter(entry) {
  const {__stack_pointer: stack, ssc_roots: roots} = program.exports;
  const pointer = stack.value;
  try {
    roots.value = program.exports.end_of_roots();
    const status = isContextLost() ? 1 : entry();
    return isContextLost() ? fail(LOST) : status;
  } catch (error) {
    if (error instanceof Exit) return error.status;
    return fail(isContextLost() ? LOST : `the program crashed: ${error.message}`);
  } finally {
    stack.value = pointer;
    flushOutput();
  }
}

function finish(status) {
  releaseCanvas();
  closeAudio();
  const isDrawing = !canvas.hidden && document.getElementById('message').hidden;
  if (isDrawing) showMessage('The program has ended. Reload the page to start again.');
  host.exit(status);
}

// The browser calls no frames in a hidden tab. A headless program has no canvas to wait for.
function runFrames() {
  let status = enter(program.exports.frame);
  while (status === GOES_ON && canvas.hidden) status = enter(program.exports.frame);
  if (status === GOES_ON) requestAnimationFrame(runFrames);
  else finish(status);
}

function importsFor(module) {
  const draws = WebAssembly.Module.imports(module).some(each => each.module === 'gl');
  return {
    wasi_snapshot_preview1: wasi,
    env: new Proxy({}, {get: () => invoke}),
    gl: draws ? glImports(canvas) : {},
    ssc: {
      ...systemCalls, ...contextCalls, ...canvasCalls, ...eventCalls, ...soundCalls,
      throw_jump() {
        throw JUMP;
      },
      start_frames() {
        throw new Exit(GOES_ON);
      },
    },
  };
}

async function load() {
  const packed = document.getElementById('program');
  const stream = new Blob([fromCharacters(atob(packed.textContent))]).stream();
  packed.remove();
  const bytes = new Response(stream.pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
  const module = await WebAssembly.compile(await bytes);
  program.exports = (await WebAssembly.instantiate(module, importsFor(module))).exports;
  program.exports._initialize();
}

load().then(() => {
  const status = enter(program.exports.start);
  if (status === GOES_ON) runFrames();
  else finish(status);
}, error => finish(fail(`this browser cannot load the program: ${error.message}`)));
