// Setting the threshold on a picture, by a click, a drag or the arrow keys. The pictures are replaced at each
// answer. The frames around them stay, and take the pointer and the keys.
const SEND_MS = 150;
const STEPS = { ArrowLeft: -0.01, ArrowDown: -0.01, ArrowRight: 0.01, ArrowUp: 0.01 };

const nearest = (stops, distance) => stops.reduce((best, stop) => (distance(stop) < distance(best) ? stop : best));

export default component((root, outbox) => {
  const frames = [...root.querySelectorAll("[data-picture]")];
  let pictures, size, threshold, unsent = false, resting = null;
  const stopsOf = (frame) => pictures[frame.dataset.picture].stops;

  const moveMarkers = () => {
    for (const frame of frames.filter((one) => stopsOf(one).length)) {
      const [, x, y] = nearest(stopsOf(frame), ([at]) => Math.abs(at - threshold));
      frame.querySelector(".aw-marker")?.setAttribute("transform", `translate(${x} ${y})`);
    }
  };

  // At once, and then at most every SEND_MS, so that the figures follow a drag.
  const send = () => {
    clearTimeout(resting);
    resting = unsent ? setTimeout(send, SEND_MS) : null;
    if (unsent) outbox.set({ size, threshold });
    unsent = false;
  };
  const choose = (value) => {
    if (value === threshold) return;
    [threshold, unsent] = [value, true];
    outbox.mark(true);
    moveMarkers();
    if (resting === null) send();
  };
  outbox.outlastRefresh(() => (unsent ? { size, threshold } : null));

  for (const frame of frames) {
    let pressed = null, dragging = false, area;
    const pick = ({ clientX, clientY }) => {
      const scale = area.width / frame.firstChild.viewBox.baseVal.width;
      const across = (clientX - area.left) / scale, down = (clientY - area.top) / scale;
      if (stopsOf(frame).length)
        choose(nearest(stopsOf(frame), ([, x, y]) => Math.hypot(x - across, y - down))[0]);
    };
    frame.addEventListener("pointerdown", (event) => {
      if (event.button || !event.isPrimary) return;
      frame.setPointerCapture(event.pointerId);
      pressed = event;
      area = frame.getBoundingClientRect();  // Once, in case the figures above gain a line meanwhile.
      dragging = event.pointerType === "mouse";  // A finger may only be about to scroll.
      if (dragging) pick(event);
    });
    frame.addEventListener("pointermove", (event) => {
      if (event.pointerId !== pressed?.pointerId) return;
      dragging ||= Math.abs(event.clientX - pressed.clientX) > Math.abs(event.clientY - pressed.clientY) + 4;
      if (dragging) pick(event);
    });
    frame.addEventListener("pointerup", (event) => {
      if (event.pointerId !== pressed?.pointerId) return;
      if (!dragging) pick(event);
      send();
    });
    frame.addEventListener("lostpointercapture", () => { pressed = null; });
    frame.addEventListener("keydown", (event) => {
      if (!(event.key in STEPS) || event.altKey) return;
      event.preventDefault();
      choose(Math.min(Math.max(Math.round(100 * (threshold + STEPS[event.key])) / 100, 0), 1));
    });
  }

  return (data) => {
    if (data.size !== size && unsent) send();
    ({ pictures, size } = data);
    for (const frame of frames) frame.innerHTML = pictures[frame.dataset.picture].svg;
    outbox.mark(outbox.waiting || unsent);
    // An answer to an earlier key or move must not take back a later one.
    if (threshold !== undefined && (outbox.waiting || unsent)) moveMarkers();
    else threshold = data.threshold;
  };
});
