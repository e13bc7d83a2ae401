/** Keeps the screen on at a table. Plain http has no Wake Lock, but no screen sleeps while a video plays. */
import { audio } from "./alerts.js";
import { one } from "./dom.js";

/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;
/** @type {{video: HTMLVideoElement, painter: number} | null} */
let film = null;

export function stayAwake() {
  const wanted = !document.hidden && one("[data-awake]") !== null && !one("#link.ended");
  const mayPlaySound = one("[data-stay-awake]") !== null;
  if ("wakeLock" in navigator) holdTheLock(wanted);
  // A display has no battery to spare or music to stop, so it doesn't wait to be asked.
  else playTheFilm(wanted && (mayPlaySound || one(".display") !== null), mayPlaySound);
}

/** The browser lets go by itself when the page is hidden. @param {boolean} wanted */
function holdTheLock(wanted) {
  // Safari refuses until it has had a tap, so a refusal is forgotten.
  if (wanted) lock = lock || navigator.wakeLock.request("screen").catch(() => (lock = null));
  else if (lock) {
    void lock.then((held) => held && held.release());
    lock = null;
  }
}

/** @param {boolean} wanted @param {boolean} mayPlaySound */
function playTheFilm(wanted, mayPlaySound) {
  if (wanted) {
    film = film || startAFilm();
    const { video } = film;
    // Safari counts only a video with a sound track, and allows that only after a gesture.
    if (mayPlaySound && audio && video.muted && video.srcObject instanceof MediaStream) {
      const silence = audio.createMediaStreamDestination().stream;
      [video.srcObject, video.muted] = [
        new MediaStream([...video.srcObject.getTracks(), ...silence.getTracks()]),
        false,
      ];
    }
    if (video.paused) video.play().catch(() => {});
  } else if (film) {
    clearInterval(film.painter);
    film.video.srcObject = null;
    film.video.remove();
    film = null;
  }
}

/** It is a blank canvas, filmed once a second behind the page. */
function startAFilm() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
  const brush = canvas.getContext("2d");
  const paint = () => brush && brush.fillRect(0, 0, 16, 16);
  const video = Object.assign(document.createElement("video"), { id: "film", muted: true, playsInline: true });
  video.setAttribute("aria-hidden", "true");
  video.srcObject = canvas.captureStream();
  document.body.append(video);
  paint();
  return { video, painter: setInterval(paint, 1000) };
}

for (const name of ["visibilitychange", "click"]) document.addEventListener(name, stayAwake);
