// Opens evidence in place, and follows links within the workbench without reloading it.

function close() {
  document.querySelectorAll(".opened").forEach((cards) => cards.remove());
  document.querySelectorAll(".lit").forEach((mark) => mark.classList.remove("lit"));
  document.querySelectorAll("[data-items][aria-expanded]").forEach((opener) => opener.removeAttribute("aria-expanded"));
}

function bringIntoView(mark) {
  const passage = mark.closest(".passage");
  passage.scrollTo({ top: mark.offsetTop + mark.offsetParent.offsetTop - passage.clientHeight / 3 });
}

function open(opener) {
  const labels = opener.dataset.items.split(" ");
  const cards = document.createElement("div");
  cards.className = "opened";
  for (const label of labels) {
    const card = document.querySelector(`.cards [data-card="${label}"]`);
    if (card) cards.append(card.cloneNode(true));
  }
  opener.setAttribute("aria-expanded", "true");
  let last = opener;
  while (last.nextElementSibling?.matches(".cite") && !last.nextSibling.data?.match(/\w/)) last = last.nextElementSibling;
  (opener.matches(".cite") && opener.closest("p") ? last : opener.closest("p, li")).after(cards);
  const marks = document.querySelectorAll(labels.map((label) => `mark[data-items~="${label}"]`).join());
  marks.forEach((mark) => mark.classList.add("lit"));
  if (marks.length && !opener.closest(".passage")) bringIntoView(marks[0]);
  cards.scrollIntoView({ block: "nearest" });
}

function remember(label) {
  const url = new URL(location);
  label ? url.searchParams.set("item", label) : url.searchParams.delete("item");
  history.replaceState(history.state, "", url);
}

// The choice outlives a reload. Each redrawing makes a new box, which must be ticked again.
function transliterate() {
  const on = localStorage.getItem("transliterate") === "true";
  document.documentElement.classList.toggle("transliterated", on);
  document.querySelectorAll(".latin-switch input").forEach((box) => (box.checked = on));
}

export default function ({ setTriggerValue }) {
  const listeners = new AbortController();
  const listen = (type, listener) => document.addEventListener(type, listener, { signal: listeners.signal });

  listen("click", (event) => {
    const link = event.target.closest('a[href^="./"]');
    // Only where the page has evidence to open.
    const opener = document.querySelector(".cards[hidden]") && event.target.closest("[data-items]");
    if (link && !event.metaKey && !event.ctrlKey) {
      event.preventDefault();
      setTriggerValue("link", link.getAttribute("href"));
    } else if (opener && getSelection().isCollapsed) {
      const wasOpen = opener.hasAttribute("aria-expanded");
      close();
      if (!wasOpen) open(opener);
      remember(wasOpen ? null : opener.dataset.items.split(" ")[0]);
    }
  });
  listen("change", (event) => {
    if (!event.target.matches(".latin-switch input")) return;
    localStorage.setItem("transliterate", event.target.checked);
    transliterate();
  });
  transliterate();
  listen("keydown", (event) => {
    if (event.key === "Escape" && document.querySelector(".opened")) {
      close();
      remember(null);
    }
  });

  // Once the page has drawn them: the item named in the address is opened, a span under audit is in view, and
  // a form that has just opened has the cursor.
  let wanted = new URL(location).searchParams.get("item");
  let audited = null;
  let focused = null;
  const look = () => {
    transliterate();
    const opener = wanted && document.querySelector(`.analysis [data-items="${CSS.escape(wanted)}"]`);
    if (opener && document.querySelector(".cards")) {
      wanted = null;
      if (!document.querySelector(".opened")) open(opener);
    }
    const mark = document.querySelector(".rubric + .passage mark");
    if (mark && mark !== audited) bringIntoView((audited = mark));
    const field = document.querySelector('.st-key-item_form :is(textarea, input[type="text"])');
    if (field && field !== focused) (focused = field).focus();
  };
  const watcher = new MutationObserver(look);
  watcher.observe(document.body, { childList: true, subtree: true });
  look(); // the page may have been drawn before this script was loaded

  return () => {
    listeners.abort();
    watcher.disconnect();
  };
}
