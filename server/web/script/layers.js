/** What lies over the place: it takes the focus, stays above a phone's keyboard, and is closed by Back. */
import { one, root, setVariables, topLayer } from "./dom.js";

export class Layers {
  /** @param {import("./link.js").Link} link @param {import("./talk.js").Talk} talk */
  constructor(link, talk) {
    this.link = link;
    this.talk = talk;
    this.top = topLayer();
    this.address = location.pathname;
    /** @type {WeakMap<Element, Element | null>} What had the focus in each layer when it was covered. */
    this.focused = new WeakMap();
    document.addEventListener("focusin", () => this.focused.set(this.top, document.activeElement));
    document.addEventListener("click", () => setTimeout(() => this.leaveAWayBack()));
    addEventListener("popstate", () => this.goBack());
    for (const name of ["resize", "scroll"]) {
      if (window.visualViewport) window.visualViewport.addEventListener(name, () => this.followTheKeyboard());
    }
  }

  /** @param {import("./link.js").Update} update */
  follow({ followed }) {
    if (followed) {
      [this.link.path, this.address] = ["/", `${root.dataset.root}/`];
      history.replaceState(history.state, "", this.address);
    }
    const top = topLayer();
    if (top !== this.top) {
      this.top = top;
      const wanted = this.focused.get(top) || one("[data-first]", top) || one(".dialog", top);
      // The line for talk would bring a keyboard up unasked.
      if (wanted instanceof HTMLElement && wanted.id !== "line") wanted.focus();
    }
    this.leaveAWayBack();
  }

  get isCovered() {
    return this.top.matches(".veil") || this.talk.isOpen;
  }

  leaveAWayBack() {
    if (this.isCovered && history.state !== "covered") history.pushState("covered", "", this.address);
  }

  goBack() {
    if (history.state === "covered") return;
    history.replaceState(null, "", this.address);
    if (this.top.matches(".veil")) this.link.send("close");
    else if (this.talk.isOpen) this.talk.close();
  }

  /** An iPhone's keyboard shrinks only what can be seen of the page. So does a pinch, which must move nothing. */
  followTheKeyboard() {
    const view = window.visualViewport;
    const isShrunk = view && view.scale < 1.01 && view.height < root.clientHeight - 1;
    setVariables(root, { top: isShrunk ? `${view.offsetTop}px` : "0", height: isShrunk ? `${view.height}px` : "100%" });
    if (isShrunk) this.talk.showTheLatest();
  }
}
