// Setting the threshold on a chart, by a click, a drag or the arrow keys.
// `charts` has, for each container's key, its stops: [threshold, x, y], with x and y as shares of the plot
// from its lower left corner. A stop whose y is null is picked by x alone.
const SEND_MS = 150;
const STEPS = { ArrowLeft: -0.01, ArrowDown: -0.01, ArrowRight: 0.01, ArrowUp: 0.01 };

let charts, threshold, report, lastHeard;
let unanswered = [];
let dragged = null, sentAt = -Infinity, waiting = null;

const containerOf = (key) => document.querySelector(`.st-key-${key}`);
const plotOf = (key) => containerOf(key)?.querySelector(".nsewdrag")?.getBoundingClientRect();
const keyOf = (target) => Object.keys(charts).find((key) => containerOf(key)?.contains(target));

// At once, and then at most every SEND_MS, so that the figures follow a drag.
const choose = (value) => {
  if (value === threshold) return;
  threshold = value;
  clearTimeout(waiting);
  waiting = setTimeout(() => {
    sentAt = performance.now();
    unanswered.push(value);
    report("threshold", value);
  }, sentAt + SEND_MS - performance.now());
};

const pick = ({ clientX, clientY }) => {
  const plot = plotOf(dragged);
  if (!plot) return;
  const distance = ([, x, y]) =>
    Math.hypot(plot.left + x * plot.width - clientX, y === null ? 0 : plot.bottom - y * plot.height - clientY);
  choose(charts[dragged].reduce((best, stop) => (distance(stop) < distance(best) ? stop : best))[0]);
};

const listeners = Object.entries({
  pointerdown(event) {
    const key = keyOf(event.target), plot = key && plotOf(key);
    const within = plot && event.clientY >= plot.top && event.clientY <= plot.bottom &&
      event.clientX >= plot.left && event.clientX <= plot.right;
    if (!within || event.button || !charts[key].length || event.target.closest(".modebar, button")) return;
    dragged = key;
    if (event.pointerType === "mouse") pick(event);  // A finger may only be about to scroll.
  },
  pointermove(event) {
    if (dragged && event.pointerType === "mouse") pick(event);
  },
  pointerup(event) {
    if (dragged) pick(event);
    dragged = null;
  },
  pointercancel() {
    dragged = null;
  },
  keydown(event) {
    if (!(event.key in STEPS) || event.altKey || !keyOf(event.target)) return;
    event.preventDefault();
    choose(Math.min(Math.max(Math.round(100 * (threshold + STEPS[event.key])) / 100, 0), 1));
  },
});

export default function ({ data, setTriggerValue }) {
  charts = data.charts;
  report = setTriggerValue;
  // An answer to an earlier key or move must not take back a later one.
  if (data.threshold !== lastHeard) {
    const answered = unanswered.findLastIndex((sent) => Math.abs(sent - data.threshold) < 1e-9);
    if (answered < 0) threshold = data.threshold;
    unanswered = answered < 0 ? [] : unanswered.slice(answered + 1);
    lastHeard = data.threshold;
  }
  for (const key of Object.keys(charts)) {
    const container = containerOf(key);
    if (container)
      Object.assign(container, { tabIndex: 0, role: "group", ariaLabel: "Chart. The arrow keys move the line." });
  }
  for (const [kind, listener] of listeners) document.addEventListener(kind, listener, true);
  return () => {
    for (const [kind, listener] of listeners) document.removeEventListener(kind, listener, true);
  };
}
