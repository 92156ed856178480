// What only the browser can do. `pages` is the list of the pages' paths.
(pages) => {
  if (window.authorshipReady) return;
  window.authorshipReady = true;

  const BUTTON = ':is(.stButton, .stFormSubmitButton, .stDownloadButton) button';
  const LINK = '[data-testid="stSidebarNavLink"]';
  const app = () => document.querySelector('[data-testid="stApp"]');
  const idle = () => app().dataset.testScriptState === "notRunning";
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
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

  // Resolves once the run that the user has just caused is over, or none has begun for a while.
  let begun = 0;
  new MutationObserver(() => { if (!idle()) begun += 1; })
    .observe(app(), { attributeFilter: ["data-test-script-state"] });
  const answered = async () => {
    const before = begun;
    for (let waited = 0; idle() && begun === before && waited < 500; waited += 25) await pause(25);
    do await pause(50); while (!idle());
  };

  // A box sends its text as it loses the focus, a slider its value a moment after a key or a drag, and a
  // component says when the page has heard it. A download clicked before that would be of the old state, and
  // a change of page would drop the edit. So both wait.
  let edited = null;
  const edit = () => {
    document.body.toggleAttribute("data-unheard", true);
    const own = edited = answered().then(() => edited === own && document.body.toggleAttribute("data-unheard", false));
  };
  const entered = new WeakMap();
  addEventListener("keydown", ({ target, key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (target.tagName === "INPUT" || ctrlKey || metaKey)) entered.set(target, target.value);
    if (target.closest?.(".stSlider")) edit();
  }, true);
  addEventListener("pointerdown", ({ target }) => {
    if (target.closest?.(".stSlider")) addEventListener("pointerup", edit, { capture: true, once: true });
  }, true);
  addEventListener("change", ({ target }) => {
    const box = target.closest(".stTextArea, .stTextInput, .stNumberInput");
    if (box && !box.closest(".stForm") && entered.get(target) !== target.value) edit();
  }, true);
  addEventListener("click", async (event) => {
    const link = event.target.closest?.(LINK);
    const download = event.target.closest?.(".stDownloadButton")?.closest(".stElementContainer");
    const unsettled = () => document.querySelector("[data-unheard]") || (download && !idle());
    if (!(link || download) || !event.isTrusted || event.ctrlKey || event.metaKey || !unsettled()) return;
    swallow(event);
    const key = download && [...download.classList].find((name) => name.startsWith("st-key-"));
    while (unsettled()) await pause(50);
    (link ?? document.querySelector(`.${CSS.escape(key)} button`))?.click();
  }, true);

  // The details of a clicked row may be under the fold.
  addEventListener("pointerup", async (event) => {
    if (!event.target.closest?.('[class*="st-key-pick-"] .dvn-scroller')) return;
    await answered();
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
