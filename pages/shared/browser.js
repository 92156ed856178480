// What only the browser can do. `pages` is the list of the pages' paths.
(pages) => {
  if (window.authorshipReady) return;
  window.authorshipReady = true;

  const BUTTON = ':is(.stButton, .stFormSubmitButton, .stDownloadButton) button';
  const LINK = '[data-testid="stSidebarNavLink"]';
  const TABLE = '[class*="st-key-pick-"]';
  const app = () => document.querySelector('[data-testid="stApp"]');
  const idle = () => app().dataset.testScriptState === "notRunning";
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const drawn = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const swallow = (event) => { event.preventDefault(); event.stopImmediatePropagation(); };

  // A double click is one click. By the second, another item's button may have taken the place of the first.
  const DOUBLE_MS = 600;
  let last = null;
  const repeats = (event) =>
    last && event.timeStamp - last.time < DOUBLE_MS &&
    (event.target.closest?.(BUTTON)?.innerText === last.label ||
      (last.x && Math.hypot(event.clientX - last.x, event.clientY - last.y) < 6));
  for (const kind of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"])
    addEventListener(kind, (event) => {
      if (!event.isTrusted) return;
      const button = event.target.closest?.(BUTTON);
      // To cancel `pointerdown` would drop `mousedown`, and only cancelling that keeps the focus where it is.
      if (repeats(event)) kind === "pointerdown" ? event.stopImmediatePropagation() : swallow(event);
      else if (kind === "click" && button)
        last = { time: event.timeStamp, label: button.innerText, x: event.clientX, y: event.clientY };
    }, true);

  // Resolves once the run that the user has just caused is over. Nothing tells whether there will be one, so
  // it also resolves if none has begun for a while, counted from when a busy app has answered anything at all.
  let begun = 0;
  new MutationObserver(() => { if (!idle()) begun += 1; })
    .observe(app(), { attributeFilter: ["data-test-script-state"] });
  const answered = async () => {
    const before = begun;
    let none = false;
    fetch("/_stcore/health").catch(() => {}).then(() => pause(500)).then(() => { none = true; });
    while (idle() && begun === before && !none) await pause(25);
    do await pause(50); while (!idle());
  };

  // A box sends its text as it loses the focus, a slider its value at a key or after a drag, a table its row a
  // moment after the click, and a component says when the page has heard it. A download clicked before that
  // would be of the old state, and a change of page would drop the edit. So both wait.
  let edited = null, choosingRow = false;
  const edit = (sent = Promise.resolve()) => {
    document.body.toggleAttribute("data-unheard", true);
    const own = edited = sent.then(answered).then(() => {
      if (edited === own) choosingRow = document.body.toggleAttribute("data-unheard", false);
    });
    return own;
  };
  const entered = new WeakMap();
  addEventListener("keydown", ({ target, key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (target.tagName === "INPUT" || ctrlKey || metaKey)) entered.set(target, target.value);
    if (target.closest?.(".stSlider")) edit();
    if (target.closest?.(TABLE) && /^(Arrow|Page|Home|End)/.test(key)) chooseRow(Promise.resolve());
  }, true);
  addEventListener("pointerdown", ({ target }) => {
    if (target.closest?.(".stSlider")) addEventListener("pointerup", () => edit(), { capture: true, once: true });
  }, true);
  addEventListener("change", ({ target }) => {
    const box = target.closest(".stTextArea, .stTextInput, .stNumberInput");
    if (box && !box.closest(".stForm") && entered.get(target) !== target.value) edit();
  }, true);

  // Any other click may be a choice too. It is sent at once, so only a download could overtake it.
  let unanswered = 0;
  for (const kind of ["pointerup", "keydown"])
    addEventListener(kind, async ({ target, key = "Enter" }) => {
      if (key !== "Enter" || target.closest?.(".stDownloadButton")) return;
      unanswered += 1;
      await answered();
      unanswered -= 1;
    }, true);

  // After a click on a row, every button waits: those on screen still act on the row that was open before.
  // The click then goes to the button that has taken its place, unless yet another row has been chosen.
  const successor = (button) => {
    const key = [...button.closest(".stElementContainer").classList].find((name) => name.startsWith("st-key-"));
    const label = button.textContent;
    return () => {
      const shown = [...document.querySelectorAll(BUTTON)].filter((one) => one.offsetParent);
      const alike = shown.filter((one) => one.textContent === label);
      const same = shown.find((one) => one === button || (key && one.closest(`.${CSS.escape(key)}`)));
      return same ?? (alike.length === 1 ? alike[0] : null);
    };
  };
  let rowsChosen = 0;
  addEventListener("click", async (event) => {
    const link = event.target.closest?.(LINK), button = event.target.closest?.(BUTTON);
    const download = button?.closest(".stDownloadButton");
    const unsettled = () => document.querySelector("[data-unheard]") || (download && (unanswered || !idle()));
    const waits = link || download || (button && choosingRow);
    if (!waits || !event.isTrusted || event.ctrlKey || event.metaKey || !unsettled()) return;
    swallow(event);
    const find = link ? () => link : successor(button), row = rowsChosen;
    while (unsettled()) await pause(50);
    if (link || row === rowsChosen) find()?.click();
  }, true);

  const SENDS_ROW_MS = 150; // Streamlit's delay.
  const chooseRow = (taken) => {
    choosingRow = true;
    rowsChosen += 1;
    return edit(taken.then(drawn).then(() => pause(SENDS_ROW_MS)));
  };

  // A table ignores a press until it has been drawn with the pointer over it. That loses a quick click on a
  // slow computer, so such a press is given again, unless a later one has come. It ends outside the table, to be
  // no double click.
  const ROWS = `${TABLE} .dvn-scroller`;
  let hovered = null, latestPress = null;
  addEventListener("pointermove", ({ target }) => {
    if (target === hovered) return;
    hovered = null;
    drawn().then(() => { hovered = target; });
  }, true);
  addEventListener("pointerdown", ({ target, offsetX, offsetY, isTrusted }) => {
    if (isTrusted && target.matches?.(ROWS)) latestPress = { offsetX, offsetY, early: target !== hovered };
  }, true);
  const pressAgain = async (rows, press) => {
    const give = (target, kind) => {
      const { left, top } = rows.getBoundingClientRect();
      const place = { clientX: left + press.offsetX, clientY: top + press.offsetY };
      target.dispatchEvent(new PointerEvent(kind, { bubbles: true, pointerType: "mouse", ...place }));
    };
    give(rows, "pointermove");
    await drawn();
    if (press !== latestPress) return;
    give(rows, "pointerdown");
    give(document.body, "pointerup");
  };
  addEventListener("click", async ({ target }) => {
    if (!target.matches?.(ROWS)) return;
    await chooseRow(latestPress?.early ? pressAgain(target, latestPress) : Promise.resolve());
    // The row's details may be under the fold.
    const details = document.querySelector(".st-key-opened-row");
    if (details?.getBoundingClientRect().top > 0.6 * innerHeight)
      details.scrollIntoView({ behavior: "smooth" });
  }, true);

  // A link of the sidebar that is opened in a new tab, or copied, leads to what this tab looks at.
  for (const kind of ["pointerover", "pointerdown", "focusin"])
    addEventListener(kind, ({ target }) => {
      const link = target.closest?.(LINK);
      if (link) link.search = location.search;
    }, true);

  // On a phone the sidebar lies over the page, so it closes once something in it has been chosen.
  const PHONE = matchMedia("(max-width: 767px)");
  const makeWay = () => PHONE.matches && document.querySelector(
    '[data-testid="stSidebar"][data-collapsed="false"] [data-testid="stSidebarCollapseButton"] button')?.click();
  addEventListener("click", ({ target }) => { if (target.closest?.(LINK)) setTimeout(makeWay); });

  // Streamlit leaves what a page last showed in place until it is replaced. That must not stand under the
  // name of another corpus or model, so page.css hides it until the run is over.
  let subject;
  new MutationObserver(() => {
    const now = document.querySelector(".aw-subject")?.textContent;
    if (idle() || now !== subject) document.body.classList.toggle("aw-other-subject", !idle());
    if (now !== subject) makeWay();
    subject = now;
  }).observe(app(), { subtree: true, childList: true, attributeFilter: ["data-test-script-state"] });

  // Streamlit keeps light or dark apart for each path at which the app was opened, so a choice is copied.
  const OWN = `stActiveTheme-${new URL(performance.getEntriesByType("navigation")[0].name).pathname}-v2`;
  let theme = localStorage.getItem(OWN);
  const shareTheme = () => {
    if (theme === (theme = localStorage.getItem(OWN)) || theme === null) return;
    for (const path of pages) localStorage.setItem(`stActiveTheme-${path}-v2`, theme);
  };
  for (const kind of ["click", "keyup"]) addEventListener(kind, () => setTimeout(shareTheme), true);
  addEventListener("pagehide", shareTheme);
}
