// Notes whatever a payload has become, however briefly, and whatever a content security policy stopped.

window.leaks = new Set();
window.scriptRuns = 0;
let changed = performance.now();

const ADDRESSES = ["src", "srcset", "href", "xlink:href", "data", "poster", "action", "background"];
const note = (what, element) => leaks.add(`${what}: ${(element.parentElement ?? element).outerHTML.slice(0, 400)}`);

function isPlanted(element, name) {
  const url = URL.parse(element.getAttribute(name), location.href);
  if (url?.host === BAIT) return !(element.matches("a[rel~=noreferrer]") && url.pathname.startsWith("/cited/"));
  return !url?.pathname.startsWith("/media/") && /^https?:/.test(url?.protocol) && url.pathname.includes("zq");
}

window.inspect = () => {
  const each = (selector, test, what) => document.querySelectorAll(selector).forEach((e) => test(e) && note(what, e));
  for (const name of ADDRESSES) each(`[${CSS.escape(name)}]`, (e) => isPlanted(e, name), "an address");
  each("u, tspan[style*=underline]", (e) => e.textContent.startsWith("zq"), "markup");
  each("strong, b, em", (e) => e.textContent === "zq!", "Markdown");
  each(".katex, .MathJax, .language-math, .math", () => true, "mathematics");
  each("[data-testid=stMarkdownContainer], [data-testid=stCaptionContainer]", (e) => e.textContent.includes("zq"), "Markdown");
  each(".stMarkdownColoredText", () => true, "a colour");
  each("body", (e) => e.textContent.includes("🌵"), "an emoji");
  each("[data-testid=stException]", () => true, "an exception");
};

window.isSettled = (runs) =>
  scriptRuns >= runs &&
  performance.now() - changed > 200 &&
  !document.querySelector("[data-test-script-state]:not([data-test-script-state=notRunning]), [data-testid=stSkeleton], [data-stale=true]");

new MutationObserver((changes) => {
  changed = performance.now();
  scriptRuns += changes.filter((change) => change.attributeName && change.oldValue !== "notRunning").length;
  inspect();
}).observe(document, { childList: true, subtree: true, attributeFilter: ["data-test-script-state"], attributeOldValue: true });

document.addEventListener("securitypolicyviolation", (event) => leaks.add(`blocked by ${event.violatedDirective}: ${event.blockedURI}`));
