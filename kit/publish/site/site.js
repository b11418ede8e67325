// Cards for claims, notes and citations; Copy buttons; the contents; and the film. The page reads whole without this.
"use strict";

const GAP = 6; // between a card and its line, in pixels
const EDGE = 8; // between a card and the window's edge
const GRACE = 350; // milliseconds for the pointer to cross from a number to its card

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

// Copy

async function copy(command, button) {
  try {
    await navigator.clipboard.writeText(command.textContent);
  } catch {
    // A page served without TLS has no clipboard object.
    getSelection().selectAllChildren(command);
    document.execCommand("copy");
  }
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

function addCopyButton(command) {
  const button = element("button", { type: "button", textContent: "Copy" });
  const row = element("div", { className: "copyable" });
  button.setAttribute("aria-live", "polite");
  button.addEventListener("click", () => copy(command, button));
  command.replaceWith(row);
  row.append(command, button);
}

for (const command of document.querySelectorAll("pre.command:not(.evidence *)")) addCopyButton(command);

// Cards. Pointing at a claim shows its card for a moment. Selecting the claim pins the card until it is dismissed.

const card = element("div", { id: "fb-card", hidden: true });
let shown = null; // { anchor, line, pinned }
let leaving;

function contentFor(anchor) {
  const source = document.getElementById(decodeURIComponent(anchor.hash.slice(1)));
  const content = (source.querySelector(":scope > .text") ?? source).cloneNode(true);
  for (const named of [content, ...content.querySelectorAll("[id]")]) named.removeAttribute("id");
  return content;
}

// Which of the anchor's lines is nearest to a height, for an anchor that wraps.
function lineAt(anchor, height) {
  const lines = [...anchor.getClientRects()];
  const distances = lines.map((line) => Math.abs((line.top + line.bottom) / 2 - height));
  return height === undefined ? lines.length - 1 : distances.indexOf(Math.min(...distances));
}

function place() {
  if (!shown) return;
  const line = shown.anchor.getClientRects()[shown.line] ?? shown.anchor.getBoundingClientRect();
  const rightmost = document.documentElement.clientWidth - card.offsetWidth - EDGE;
  const spaceAbove = line.top - GAP - EDGE;
  const spaceBelow = innerHeight - line.bottom - GAP - EDGE;
  const isBelow = card.scrollHeight < spaceBelow || spaceBelow > spaceAbove;

  card.style.maxHeight = `${isBelow ? spaceBelow : spaceAbove}px`;
  card.style.left = `${Math.max(EDGE, Math.min(line.left, rightmost))}px`;
  card.style.top = `${isBelow ? line.bottom + GAP : line.top - card.offsetHeight - GAP}px`;
}

function close() {
  clearTimeout(leaving);
  if (!shown) return;
  const { anchor } = shown;
  const hadFocus = card.contains(document.activeElement);
  shown = null;
  card.hidden = true;
  if (anchor.hasAttribute("aria-expanded")) anchor.setAttribute("aria-expanded", "false");
  if (hadFocus) anchor.focus();
}

/** @param {HTMLAnchorElement} anchor */
function fillCard(anchor) {
  card.replaceChildren(contentFor(anchor));
  card.querySelectorAll("pre.command").forEach(addCopyButton);
  document.dispatchEvent(new CustomEvent("cardfill", { detail: { card, hash: anchor.hash } })); // for explore.js
}

function open(anchor, { height, pinned }) {
  close();
  shown = { anchor, line: lineAt(anchor, height), pinned };
  fillCard(anchor);

  // It stands next to its anchor, so that Tab and a screen reader come to it next.
  anchor.after(card);
  card.hidden = false;
  if (anchor.hasAttribute("aria-expanded")) anchor.setAttribute("aria-expanded", "true");
  place();
}

function closeSoon() {
  clearTimeout(leaving);
  if (shown && !shown.pinned) leaving = setTimeout(close, GRACE);
}

// A card that closes uncovers what lies under a resting pointer, which must not open another.
let lastPosition = "";
const getPosition = (/** @type {PointerEvent} */ event) => `${event.clientX} ${event.clientY}`;
card.addEventListener("pointermove", (event) => (lastPosition = getPosition(event)));

function showOnPointing(anchor) {
  anchor.addEventListener("pointerleave", closeSoon);
  anchor.addEventListener("pointerenter", (event) => {
    if (event.pointerType !== "mouse" || shown?.pinned || getPosition(event) === lastPosition) return;
    if (shown?.anchor === anchor) clearTimeout(leaving);
    else open(anchor, { height: event.clientY, pinned: false });
  });
}

function pinOnSelecting(claim) {
  claim.setAttribute("role", "button");
  claim.setAttribute("aria-expanded", "false");

  claim.addEventListener("click", (event) => {
    event.preventDefault();
    const byKeyboard = event.detail === 0;
    if (shown?.anchor === claim && shown.pinned) close();
    else open(claim, { height: byKeyboard ? undefined : event.clientY, pinned: true });
  });
  claim.addEventListener("keydown", (event) => {
    if (event.key !== " ") return;
    event.preventDefault();
    claim.click();
  });
}

// A claim in a card's copy of a footnote opens the original's evidence, at the footnote's mark.
card.addEventListener("click", (event) => {
  const claim = event.target.closest("a.claim");
  if (!claim) return;
  event.preventDefault();
  event.stopPropagation();
  fillCard(claim);
  shown.pinned = true;
  place();
});

for (const claim of document.querySelectorAll("a.claim")) {
  showOnPointing(claim);
  pinOnSelecting(claim);
}
document.querySelectorAll('a.noted, .citation a[href^="#ref-"]').forEach(showOnPointing);

function closeIfOutside({ target }) {
  if (shown && !card.contains(target) && !shown.anchor.contains(target)) close();
}

card.addEventListener("pointerenter", () => clearTimeout(leaving));
card.addEventListener("pointerleave", closeSoon);
card.addEventListener("pointerdown", () => (shown.pinned = true));
document.documentElement.addEventListener("click", closeIfOutside);
addEventListener("focusin", closeIfOutside);
addEventListener("keydown", (event) => event.key === "Escape" && close());
addEventListener("scroll", place, { capture: true, passive: true });
addEventListener("resize", place);
document.addEventListener("claimschange", close); // from explore.js: the card is a copy, and now out of date

// Large CSV files are kept gzipped, and unpacked on their way to the reader. A page opened from a file cannot fetch
// them, so there the link works as it is.

async function downloadUnpacked(link) {
  const packed = await fetch(link.href);
  const csv = await new Response(packed.body.pipeThrough(new DecompressionStream("gzip"))).blob();
  const name = decodeURIComponent(link.pathname.split("/").pop()).replace(/\.gz$/, "");
  element("a", { href: URL.createObjectURL(csv), download: name }).click();
}

if (location.protocol !== "file:") {
  for (const link of document.querySelectorAll('.tools a[href$=".csv.gz"]')) {
    link.nextSibling.textContent = " (CSV)";
    link.addEventListener("click", (event) => {
      event.preventDefault();
      downloadUnpacked(link).catch(() => element("a", { href: link.href, download: "" }).click());
    });
  }
}

// The contents stand open in the margin where there is one, and mark the section that is being read.

const contents = document.querySelector(".contents details");
if (contents) {
  const hasMargin = matchMedia("(min-width: 1360px)");
  const links = [...contents.querySelectorAll("a")];
  const headings = links.map((link) => document.getElementById(decodeURIComponent(link.hash.slice(1))));

  const markSection = () => {
    const current = headings.findLastIndex((heading) => heading?.getBoundingClientRect().top < innerHeight / 3);
    links.forEach((link, index) => link.setAttribute("aria-current", index === current));
  };
  contents.open = hasMargin.matches;
  hasMargin.addEventListener("change", () => (contents.open = hasMargin.matches));
  addEventListener("scroll", markSection, { passive: true });
}

// The film of a scene that is not live.

const film = document.querySelector("#fb-scene video");
if (film) {
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  const followSetting = () => {
    if (reducedMotion.matches) film.pause();
    else film.play().catch(() => {}); // a browser may refuse; the controls are still there
  };
  reducedMotion.addEventListener("change", followSetting);
  followSetting();
}
