/** Calls a player who is looking elsewhere: by the title, a sound and a vibration. */

const PLAIN_TITLE = "Presidents";
// A turn rises, and a cue falls. These are in hertz.
const [TURN, CUE] = [[660, 880], [520, 390]];
const SECONDS_A_NOTE = 0.11;

export class Alerts {
  constructor() {
    /** @type {AudioContext | null} */
    this.audio = null;
    this.notes = TURN;
    // Sound needs a gesture, and another after a phone has locked.
    for (const name of ["pointerup", "keydown"]) addEventListener(name, () => this.wakeAudio());
  }

  wakeAudio() {
    if (!("AudioContext" in window)) return;
    this.audio ??= new AudioContext();
    if (this.audio.state !== "running") this.audio.resume().catch(() => {});
  }

  /** @param {string} title Whatever the player is called for, and then the game's name, joined by dashes. */
  title(title) {
    const before = document.title.split(" - ");
    document.title = title || PLAIN_TITLE;
    const call = document.title.split(" - ").find((each) => !before.includes(each));
    if (!call) return;
    this.notes = call === "YOUR TURN" ? TURN : CUE;
    // Vibrating needs a gesture too, and an iPhone can't.
    if (this.audio) navigator.vibrate?.(this.notes === TURN ? 120 : [60, 60, 60]);
  }

  /** The server rings only for somebody who has the sound on. */
  bell(notes = this.notes) {
    const { audio } = this;
    if (audio?.state !== "running") return;
    notes.forEach((frequency, index) => {
      const [tone, volume] = [audio.createOscillator(), audio.createGain()];
      const start = audio.currentTime + index * SECONDS_A_NOTE;
      tone.frequency.value = frequency;
      volume.gain.setValueAtTime(0.25, start);
      volume.gain.exponentialRampToValueAtTime(0.01, start + 2 * SECONDS_A_NOTE);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 2 * SECONDS_A_NOTE);
    });
  }
}
