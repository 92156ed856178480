// What every component's script begins with. components.py is the other side.

// Messages to the page, each kept until the page has heard it.
class Outbox {
  static numbered = 0;
  messages = [];

  constructor(root, key) {
    this.root = root;
    this.place = (address) => `unheard ${key} ${address}`;
  }

  get waiting() {
    return this.messages.length > 0;
  }

  // One of a series of actions.
  add(message) {
    this.messages.push([++Outbox.numbered, message]);
    this.send();
  }

  // A whole value, which makes the earlier ones needless.
  set(message) {
    this.messages = [];
    this.add(message);
  }

  send() {
    this.mark(true);
    this.setStateValue("sent", { tab: this.tab, messages: this.messages });
  }

  // browser.js holds back a link or a download while a component has this mark.
  mark(unheard) {
    this.root.toggleAttribute("data-unheard", unheard);
  }

  hear({ tab, heard }, setStateValue) {
    const restarted = this.tab !== tab;
    Object.assign(this, { tab, setStateValue });
    Outbox.numbered = Math.max(Outbox.numbered, heard);
    this.messages = this.messages.filter(([number]) => number > heard);
    this.mark(this.waiting);
    if (restarted && this.waiting) this.send();
  }

  // Carries a value over a refresh. `unsent` gives what has not even been sent yet, if anything.
  // The result is the value that was carried here, which has been sent again.
  outlastRefresh(unsent) {
    addEventListener("pagehide", () => {
      const last = this.root.isConnected && (unsent() ?? this.messages.at(-1)?.[1]);
      if (last) sessionStorage.setItem(this.place(location.href), JSON.stringify(last));
    });
    const place = this.place(performance.getEntriesByType("navigation")[0].name);
    const carried = JSON.parse(sessionStorage.getItem(place));
    sessionStorage.removeItem(place);
    if (carried) this.set(carried);
    return carried;
  }
}

// `create(root, outbox)` runs once for the component's elements, and gives the function that takes new data.
const component = (create) => {
  const made = new WeakMap();
  return ({ parentElement, data, setStateValue }) => {
    const root = parentElement.querySelector(".aw-component");
    const { outbox = new Outbox(root, data.key), update } = made.get(root) ?? {};
    outbox.hear(data, setStateValue);
    if (!update) made.set(root, { outbox, update: create(root, outbox) });
    made.get(root).update(data);
    root.toggleAttribute("data-ready", true);
  };
};

