// A list in which a click opens a line. `data.lines` is HTML that the templates have escaped.
export default ({ parentElement, data, setTriggerValue }) => {
  const list = parentElement.querySelector(".ap-box");
  const mark = (id) => {
    for (const line of list.querySelectorAll("button")) line.setAttribute("aria-pressed", line.value === id);
  };
  if (list.drawn !== data.lines) {
    list.innerHTML = list.drawn = data.lines;
    list.scrollTop = 0;
  }
  mark(data.opened);
  list.onclick = ({ target }) => {
    const line = target.closest("button");
    if (!line) return;
    mark(line.value);
    setTriggerValue("clicked", line.value);
    // In a narrow window the opened line stands below the list.
    const details = document.querySelector(".st-key-opened-row");
    if (details?.getBoundingClientRect().top > list.getBoundingClientRect().bottom)
      details.scrollIntoView({ behavior: "smooth" });
  };
};
