/** Calls a player who is looking elsewhere: by the title, a sound and a vibration. */

// A turn rises, and a cue falls. These are in hertz.
const [TURN, CUE] = [
  [660, 880],
  [520, 390],
];
const SECONDS_A_NOTE = 0.11;

/** @type {AudioContext | null} */
export let audio = null;
/** @type {string[]} */
let called = [];

/** @param {import("./link.js").Update} update */
export function alertThem({ calls, rings, tunes }) {
  const call = (calls || []).find((each) => !called.includes(each));
  if (calls) {
    called = calls;
    document.title = [...calls, "Presidents"].join(" - ");
  }
  // Vibrating needs a gesture too, and an iPhone can't.
  if (call && audio && "vibrate" in navigator) navigator.vibrate(call === "YOUR TURN" ? 120 : [60, 60, 60]);
  if (rings) play(call === "YOUR TURN" ? TURN : CUE);
  (tunes || []).forEach(play);
}

/** @param {number[]} notes */
function play(notes) {
  notes.forEach((frequency, index) => {
    if (!audio || audio.state !== "running") return;
    const [tone, volume] = [audio.createOscillator(), audio.createGain()];
    const start = audio.currentTime + index * SECONDS_A_NOTE;
    tone.frequency.value = frequency;
    volume.gain.setValueAtTime(0.25, start);
    volume.gain.exponentialRampToValueAtTime(0.01, start + 2 * SECONDS_A_NOTE);
    tone.connect(volume);
    volume.connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * SECONDS_A_NOTE);
  });
}

// Sound needs a gesture, and another after a phone has locked.
for (const name of ["pointerup", "keydown"]) {
  addEventListener(name, () => {
    // Safari has had the plain name only since 14.1.
    const Context = window.AudioContext || Reflect.get(window, "webkitAudioContext");
    audio = audio || (Context ? new Context() : null);
    if (audio && audio.state !== "running") audio.resume().catch(() => {});
  });
}
