// The box for questioned text. It sends the text at each pause, says when the typing is over, and shades the
// words where they stand.
const PAUSE_MS = 50;
const REST_MS = 2000;

// `runs` are [text, style, number of the message that begins there], for a text that may be a few keys old.
// What has changed since is left plain.
const fitted = (runs, text) => {
  let begin = 0, end = text.length, first = 0, last = runs.length;
  while (first < last && text.startsWith(runs[first][0], begin)) begin += runs[first++][0].length;
  while (first < last && text.slice(begin, end).endsWith(runs[last - 1][0])) end -= runs[--last][0].length;
  return [...runs.slice(0, first), [text.slice(begin, end)], ...runs.slice(last)];
};

const drawn = ([text, style, number]) => {
  const element = document.createElement(style ? "mark" : "span");
  element.textContent = text;
  element.style.cssText = style ?? "";
  if (number) element.dataset.number = number;
  return element;
};

export default component((root, outbox) => {
  const box = root.querySelector("textarea"), shading = root.querySelector(".aw-box-shading");
  let runs = [], pause = null, rest = null;

  const follow = () => { shading.scrollTop = box.scrollTop; };
  const shade = () => {
    // A text area shows an empty last line, and other elements do not.
    shading.replaceChildren(...fitted(runs, box.value).map(drawn), "\n");
    follow();
  };
  const message = (over) => ({ field: root.dataset.field, text: box.value, over });
  const stopTimers = () => {
    clearTimeout(pause);
    clearTimeout(rest);
    pause = rest = null;
  };
  const finish = () => {
    if (rest === null) return;
    stopTimers();
    if (root.isConnected) outbox.set(message(true));
  };

  box.addEventListener("scroll", follow);
  box.addEventListener("blur", finish);
  box.addEventListener("input", () => {
    stopTimers();
    rest = setTimeout(finish, REST_MS);
    pause = setTimeout(() => {
      pause = null;
      outbox.set(message(false));
    }, PAUSE_MS);
    outbox.mark(true);
    shade();
  });

  const carried = outbox.outlastRefresh(() => (rest === null ? null : message(true)));
  if (carried) [root.dataset.field, box.value] = [carried.field, carried.text];

  return (data) => {
    // Once the page has heard all, another text there has another cause, such as a case that was opened.
    const heardAll = !outbox.waiting && pause === null;
    if (data.field !== root.dataset.field || (heardAll && data.text !== box.value)) {
      stopTimers();
      [root.dataset.field, box.value] = [data.field, data.text];
    }
    outbox.mark(outbox.waiting || pause !== null);
    // The markup is there before this script is. Until now, a key would have gone unheard.
    Object.assign(box, { readOnly: false, ariaLabel: data.label, placeholder: data.placeholder });
    root.querySelector(".aw-box-answer").textContent = data.answer;
    runs = data.runs;
    shade();
  };
});
