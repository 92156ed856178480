// Streamlit's text area sends its text only on Ctrl+Enter, or as it loses the focus. This presses those keys
// at each pause in the typing, and reports when the typing is over. It never writes to the box.
const BOX = ".st-key-question-box textarea";
const PAUSE_MS = 50;
const REST_MS = 2000;

let pause, rest, report;

const rested = () => {
  clearTimeout(rest);
  rest = null;
  report("rested", true);
};

const typed = ({ target, isComposing }) => {
  if (!target.matches?.(BOX)) return;
  clearTimeout(pause);
  clearTimeout(rest);
  rest = setTimeout(rested, REST_MS);
  if (isComposing) return;
  const keys = { key: "Enter", ctrlKey: true, bubbles: true, cancelable: true };
  pause = setTimeout(() => target.dispatchEvent(new KeyboardEvent("keydown", keys)), PAUSE_MS);
};

const left = ({ target }) => {
  if (rest && target.matches?.(BOX)) setTimeout(rested);  // After the box has sent its last text.
};

export default function ({ setTriggerValue }) {
  report = setTriggerValue;
  const listeners = Object.entries({ input: typed, compositionend: typed, focusout: left });
  for (const [kind, listener] of listeners) document.addEventListener(kind, listener);
  return () => {
    for (const [kind, listener] of listeners) document.removeEventListener(kind, listener);
  };
}
