// The demo's controls. They stay in place, so the focus does too, and every click or choice is sent in order.
export default component((root, outbox) => {
  const [message, guess, step] = root.children;

  message.addEventListener("click", () => outbox.add({ action: "message" }));
  guess.addEventListener("change", () => outbox.add({ action: "guess", name: guess.value }));
  // A double click or a held key must not give the writer away.
  step.addEventListener("click", ({ detail }) => detail < 2 && outbox.add({ action: "step" }));
  step.addEventListener("keydown", (event) => event.repeat && event.preventDefault());

  return (data) => {
    if (!guess.length) guess.append(new Option(), ...data.options.map((name) => new Option(name, name)));
    // A button that is `disabled` would lose the focus.
    Object.assign(message, { textContent: data.message, ariaDisabled: !data.more });
    step.textContent = data.step;
    Object.assign(guess[0], { value: "", text: data.asked ? "The room passed" : "The room's guess" });
    guess.disabled = data.asked;
    if (!outbox.waiting) guess.value = data.guess;
  };
});
