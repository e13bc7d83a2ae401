/** Tells a browser that can't run the rest. This file alone is written so that any browser can. */
(function () {
  var needed = ["AbortController", "CSS", "EventSource", "PointerEvent", "ResizeObserver", "fetch"];
  var isFit = "noModule" in document.createElement("script") && "animate" in document.documentElement;
  for (var at = 0; at < needed.length; at++) isFit = isFit && String(needed[at]) in window;
  var apology = document.getElementById("too-old");
  if (apology && !(isFit && CSS.supports("display", "grid"))) apology.removeAttribute("hidden");
})();
