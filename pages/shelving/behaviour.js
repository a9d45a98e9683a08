// Keeps the marked span and the open section in view, and reports a click between two paragraphs.

let lastView = null;

export default function ({ data: [view], setTriggerValue }) {
  if (view !== lastView) document.querySelector('[data-testid="stMain"]')?.scrollTo({ top: 0 });
  lastView = view;

  const seen = new WeakSet();
  const reveal = () => {
    for (const [inner, outer] of [[".leaf mark", ".passage"], [".dividing [aria-current]", ".contents"]]) {
      const element = document.querySelector(inner);
      if (!element || seen.has(element)) continue;
      seen.add(element);
      const box = element.closest(outer);
      box.scrollTop += element.getBoundingClientRect().top - box.getBoundingClientRect().top - box.clientHeight / 3;
    }
  };
  const watcher = new MutationObserver(reveal);
  watcher.observe(document.body, { childList: true, subtree: true });
  document.fonts.ready.then(reveal);

  const split = (event) => {
    const cut = event.target.closest(".dividing .cut");
    if (cut) setTriggerValue("split", { ...cut.dataset });
  };
  document.addEventListener("click", split);
  return () => {
    watcher.disconnect();
    document.removeEventListener("click", split);
  };
}
