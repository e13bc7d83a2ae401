/** What lies over the place: it takes the focus, stays above a phone's keyboard, and is closed by Back. */
import { all, one, root, setVariables, topLayer } from "./dom.js";

export class Layers {
  /** @param {import("./link.js").Link} link @param {import("./talk.js").Talk} talk */
  constructor(link, talk) {
    this.link = link;
    this.talk = talk;
    this.top = topLayer();
    this.address = location.pathname;
    this.depth = depthInHistory();
    /** @type {WeakMap<Element, Element | null>} What had the focus in each layer when it was covered. */
    this.focused = new WeakMap();
    document.addEventListener("focusin", () => this.focused.set(this.top, document.activeElement));
    /** What is typed in a dialog, which a reconnection would close. */
    this.typed = { title: "", text: "" };
    document.addEventListener("input", ({ target }) => {
      if (target instanceof HTMLInputElement && this.title) this.typed = { title: this.title, text: target.value };
    });
    document.addEventListener("click", () => setTimeout(() => this.leaveAWayBack()));
    addEventListener("popstate", () => this.goBack());
    for (const name of ["resize", "scroll"]) {
      if (window.visualViewport) window.visualViewport.addEventListener(name, () => this.followTheKeyboard());
    }
  }

  /** @param {import("./link.js").Update} update */
  follow({ followed, answers }) {
    if (followed) {
      [this.link.path, this.address] = ["/", `${root.dataset.root}/`];
      history.replaceState(history.state, "", this.address);
    }
    const top = topLayer();
    if (top !== this.top) {
      // A dialog that its player has closed has nothing to come back to.
      if (answers && !this.top.isConnected && one(".dialog input", this.top)) this.typed.text = "";
      this.top = top;
      const field = one(".dialog input", top);
      if (field instanceof HTMLInputElement && this.title === this.typed.title)
        field.value = this.typed.text || field.value;
      const wanted = this.focused.get(top) || one("[data-first]", top) || one(".dialog", top);
      // The line for talk would bring a keyboard up unasked.
      if (wanted instanceof HTMLElement && wanted.id !== "line") wanted.focus();
    }
    this.leaveAWayBack();
  }

  get title() {
    const heading = one(".dialog h2", this.top);
    return (heading && heading.textContent) || "";
  }

  /** Each thing that Back can close has an entry in the history, whose state is its depth. */
  leaveAWayBack() {
    // Chrome skips an entry that was made without a tap, so one is never made for what Back is about to close.
    if (this.link.unanswered.some((input) => input.do === "close")) return;
    while (this.depth < all(".veil").length + Number(this.talk.isOpen))
      history.pushState(++this.depth, "", this.address);
  }

  goBack() {
    const isForward = depthInHistory() > this.depth;
    this.depth = depthInHistory();
    history.replaceState(this.depth, "", this.address);
    if (isForward) return;
    if (this.top.matches(".veil")) this.link.send("close");
    else if (this.talk.isOpen) this.talk.close();
    // That entry was for something that its own button has closed, and the press was meant to leave.
    else history.back();
  }

  /** An iPhone's keyboard shrinks only what can be seen of the page. So does a pinch, which must move nothing. */
  followTheKeyboard() {
    const view = window.visualViewport;
    const isShrunk = view && view.scale < 1.01 && view.height < root.clientHeight - 1;
    setVariables(root, { top: isShrunk ? `${view.offsetTop}px` : "0", height: isShrunk ? `${view.height}px` : "100%" });
    if (isShrunk) this.talk.showTheLatest();
  }
}

const depthInHistory = () => Number(history.state) || 0;
