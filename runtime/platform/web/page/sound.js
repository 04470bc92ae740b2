// Web Audio, for ../audio.c. A page is silent until its first gesture. Music and loops wait for
// that, and other sounds are dropped, since they would all come at once.
import {showMessage} from './host.js';
import {bytesAt, heap, textAt} from './memory.js';

const MUSIC = 64;
const [LOWEST_RATE, HIGHEST_RATE] = [8000, 96000]; // that every browser takes

let audio = null; // stays so if nothing is to be heard
let musicVolume = null;
const sounds = new Map(); // by address: a promise of {buffer, speed}
const voices = [];        // by channel

const fitRate = rate => Math.min(Math.max(rate, LOWEST_RATE), HIGHEST_RATE);

function followPage() {
  if (audio && audio.state !== 'closed') (document.hidden ? audio.suspend() : audio.resume());
}

export function closeAudio() {
  if (audio && audio.state !== 'closed') audio.close();
}

for (const type of ['keydown', 'pointerdown', 'pointerup']) addEventListener(type, followPage);
document.addEventListener('visibilitychange', followPage);

// Gives the node that a source is to feed. One speaker's sound goes to both.
function connectSpeakers(levels, destination) {
  const both = new GainNode(audio, {channelCount: 2, channelCountMode: 'explicit'});
  const splitter = both.connect(audio.createChannelSplitter(2));
  const merger = audio.createChannelMerger(2);
  levels.forEach((gain, side) =>
    splitter.connect(new GainNode(audio, {gain}), side).connect(merger, 0, side));
  merger.connect(destination);
  return both;
}

function silence(voice) {
  voice.turn = null;
  if (!voice.source) return;
  voice.source.onended = null;
  voice.source.stop();
  voice.source = null;
}

// A short sound is played whole, however late. Music joins where it should be by now.
function startSource(voice, channel, {buffer, speed}) {
  const position = channel === MUSIC ? (audio.currentTime - voice.started) * speed : 0;
  voice.source = new AudioBufferSourceNode(audio, {buffer, loop: voice.loop, playbackRate: speed});
  voice.source.onended = () => voices[channel] = null;
  voice.source.connect(voice.speakers);
  voice.source.start(0, voice.loop ? position % buffer.duration : position);
}

function sound(voice, channel) {
  silence(voice);
  const turn = voice.turn = {};
  voice.decoded.then(decoded => voice.turn === turn && startSource(voice, channel, decoded));
}

function stop(channel) {
  if (voices[channel]) silence(voices[channel]);
  voices[channel] = null;
}

// The first gesture may have come in this very frame, with the device yet to start.
const isAllowed = () =>
  audio.state === 'running' || (navigator.userActivation && navigator.userActivation.hasBeenActive);

function placeMusic(position, paused) {
  const voice = Object.assign(voices[MUSIC], {started: audio.currentTime - position, position, paused});
  if (paused) silence(voice);
  else sound(voice, MUSIC);
}

export const soundCalls = {
  open_audio(unheard) {
    if (unheard) return;
    audio = new AudioContext({latencyHint: 'interactive'});
    musicVolume = audio.createGain();
    musicVolume.connect(audio.destination);
  },

  audio_clock: () => audio.currentTime,

  // At its own rate, since resampling the whole would spoil the seam of a loop.
  decode_sound(address, file, size, rate, path) {
    if (!audio) return;
    const name = textAt(path);
    const decoder = new OfflineAudioContext(1, 1, fitRate(rate));
    sounds.set(address, decoder.decodeAudioData(bytesAt(file, size).buffer).then(
      buffer => ({buffer, speed: 1}),
      () => {
        showMessage(`This browser cannot play "${name}".`);
        return {buffer: audio.createBuffer(1, 1, LOWEST_RATE), speed: 1};
      }));
  },

  copy_sound(address, samples, count, rate) {
    if (!audio) return;
    const buffer = audio.createBuffer(1, Math.max(count, 1), fitRate(rate));
    buffer.getChannelData(0).set(heap().floats.subarray(samples >> 2, (samples >> 2) + count));
    sounds.set(address, Promise.resolve({buffer, speed: rate / fitRate(rate)}));
  },

  drop_sound: address => sounds.delete(address),

  play_sound(channel, address, left, right, loop) {
    stop(channel);
    if (channel !== MUSIC && !loop && !isAllowed()) return;
    const speakers = connectSpeakers([left, right], channel === MUSIC ? musicVolume : audio.destination);
    voices[channel] = {
      address, speakers, loop: Boolean(loop), decoded: sounds.get(address), started: audio.currentTime,
    };
    sound(voices[channel], channel);
  },

  stop_sound: stop,
  sound_on: channel => voices[channel] ? voices[channel].address : 0,

  pause_music(paused) {
    const voice = voices[MUSIC];
    if (Boolean(paused) === Boolean(voice.paused)) return;
    placeMusic(paused ? audio.currentTime - voice.started : voice.position, Boolean(paused));
  },

  seek_music: position => placeMusic(position, voices[MUSIC].paused),

  set_music_volume(volume) {
    if (audio) musicVolume.gain.value = volume;
  },
};
