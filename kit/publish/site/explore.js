// The controls of `explore:`. Every value was measured at build time, so a move only looks up each claim's outcome.
// kit/audit/exploration.h describes the data.
"use strict";

/** @typedef {{value: string, label: string, choices: string}} ControlOption */
/**
 * @typedef {object} Control
 * @property {string} name
 * @property {string | null} help
 * @property {string} study
 * @property {"slider" | "menu" | "switch"} kind
 * @property {number} original
 * @property {ControlOption[]} options
 */
/** @typedef {{text: string, controls: number[], statuses: string, texts: string[], details: string[]}} Outcomes */
/** @typedef {{controls: Control[], claims: (Outcomes | null)[]}} ExploreData */
/** @typedef {{anchor: HTMLElement, original: Node, hash: string, outcomes: Outcomes, text: string}} Claim */

// A block, since the page's scripts share one global scope.
{
  const SETTLE_DELAY_MS = 150; // before the scenes, the URL and a screen reader follow a move

  /** @type {Record<string, string>} */
  const REVERSAL_LABELS = { s: "sign reversed", f: "no longer true", t: "now true", u: "undefined here" };

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
   * @param {(Node | string)[]} children
   */
  const createElement = (tag, properties, ...children) => {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children);
    return node;
  };

  /** @param {string} selector */
  const getElement = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

  /** @returns {Promise<ExploreData>} */
  const readData = () => {
    const bytes = Uint8Array.from(atob(getElement("#fb-explore-data").textContent), (byte) => byte.charCodeAt(0));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
  };

  /** @param {Node} root */
  const listTextNodes = (root) => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) nodes.push(/** @type {Text} */ (walker.currentNode));
    return nodes;
  };

  /**
   * The replacement goes into the last node of the span, so that it takes the style of the digits and not of a sign.
   * @param {Node} root
   * @param {number} start offset in the root's text
   * @param {number} length
   * @param {string} replacement
   */
  const spliceText = (root, start, length, replacement) => {
    let offset = 0;
    for (const node of listTextNodes(root)) {
      const from = Math.max(start - offset, 0);
      const to = start + length - offset;
      offset += node.length;
      if (to > 0 && from < node.length) node.replaceData(from, to - from, to <= node.length ? replacement : "");
    }
  };

  // Claims

  const NUMERAL = /([-−]?\d+(?:[.,]\d+)*)/;

  /**
   * Replaces the numerals in place, which keeps emphasis and typeset maths. Fails if more than numerals differ.
   * @param {Element} root
   * @param {string} oldText
   * @param {string} newText
   */
  const replaceNumerals = (root, oldText, newText) => {
    const oldParts = oldText.split(NUMERAL);
    const newParts = newText.split(NUMERAL);
    if (oldParts.length !== newParts.length) return false;
    if (oldParts.some((part, index) => index % 2 === 0 && part !== newParts[index])) return false;

    // KaTeX's MathML repeats each numeral; without it, a screen reader reads the visible copy.
    root.querySelectorAll(".katex-mathml").forEach((node) => node.remove());
    root.querySelectorAll(".katex-html").forEach((node) => node.removeAttribute("aria-hidden"));

    // KaTeX splits a numeral over several nodes, so offsets are into the concatenated text.
    let offset = 0;
    for (let index = 1; index < oldParts.length; index += 2) {
      const [oldNumeral, newNumeral] = [oldParts[index], newParts[index]].map((part) => part.replace("-", "−"));
      const start = root.textContent.replaceAll("-", "−").indexOf(oldNumeral, offset);
      if (start < 0) return false;

      if (newNumeral !== oldNumeral) spliceText(root, start, oldNumeral.length, newNumeral);
      offset = start + newNumeral.length;
    }
    return true;
  };

  /**
   * Typesets e-notation, such as 2e-05, as a power of ten.
   * @param {string} text
   */
  const typesetPowers = (text) =>
    text.split(/(?<=\d)e([-+]\d+)/).flatMap((part, index) => {
      return index % 2 ? ["×10", createElement("sup", {}, String(Number(part)).replace("-", "−"))] : [part];
    });

  /**
   * @param {Claim} claim
   * @param {string} text "" for the author's
   * @param {string} detail
   */
  const showText = (claim, text, detail) => {
    if (text === claim.text) return;
    claim.text = text;

    const copy = /** @type {Element} */ (claim.original.cloneNode(true));
    if (text && !replaceNumerals(copy, claim.outcomes.text, text)) copy.replaceChildren(...typesetPowers(detail || text));
    claim.anchor.replaceChildren(...copy.childNodes);
    claim.anchor.classList.toggle("changed", text !== "");
  };

  /**
   * @param {string} term
   * @param {(Node | string)[]} content
   */
  const createRow = (term, ...content) => [
    createElement("dt", { className: "explored" }, term),
    createElement("dd", { className: "explored" }, ...content),
  ];

  /**
   * Puts the current and the author's values at the top of the claim's card.
   * @param {Element} card
   * @param {Claim} claim
   * @param {Field[]} fields
   */
  const extendCard = (card, claim, fields) => {
    const settings = joinChoices(claim.outcomes.controls.map((index) => fields[index]));
    if (!settings) return;

    const combination = getCombination(fields);
    const status = claim.outcomes.statuses[combination];
    const value = status === "u" ? "undefined" : claim.outcomes.details[combination] || claim.anchor.textContent;
    const verdict = status === "." || status === "u" ? "" : ` (${REVERSAL_LABELS[status]})`;
    card.firstElementChild?.prepend(
      ...createRow("Now", createElement("b", {}, value), `${verdict} with ${settings}`),
      ...createRow("Author’s text", ...claim.original.cloneNode(true).childNodes),
    );
  };

  const segmenter = new Intl.Segmenter(undefined, { granularity: "sentence" });

  /**
   * The sentences that the claim is part of.
   * @param {HTMLElement} anchor
   */
  const getSentenceRange = (anchor) => {
    const nodes = listTextNodes(anchor.closest("p, li, td, th, dt, dd, h1, h2, h3, h4, div, section") ?? anchor);
    const lengths = nodes.map((node) => node.length);
    const getOffset = (/** @type {number} */ count) => lengths.slice(0, count).reduce((sum, size) => sum + size, 0);
    const first = getOffset(nodes.findIndex((node) => anchor.contains(node)));
    const last = getOffset(nodes.findLastIndex((node) => anchor.contains(node)) + 1) - 1;

    // A line break in the source would count as the end of a sentence.
    const sentences = segmenter.segment(nodes.map((node) => node.data.replaceAll("\n", " ")).join(""));
    const lastSentence = sentences.containing(last);
    const start = sentences.containing(first)?.index ?? first;
    const end = lastSentence ? lastSentence.index + lastSentence.segment.trimEnd().length : last + 1;

    const range = new Range();
    let offset = 0;
    for (const node of nodes) {
      if (offset <= start && start < offset + node.length) range.setStart(node, start - offset);
      if (offset < end && end <= offset + node.length) range.setEnd(node, end - offset);
      offset += node.length;
    }
    return range;
  };

  /**
   * @param {Claim[]} claims
   * @param {number} combination
   * @returns {{changedCount: number, reversedCount: number}}
   */
  const showClaims = (claims, combination) => {
    document.dispatchEvent(new Event("claimschange"));
    document.querySelectorAll(".reversal").forEach((node) => node.remove());
    for (const claim of claims) showText(claim, claim.outcomes.texts[combination], claim.outcomes.details[combination]);

    const reversed = claims.filter(({ outcomes }) => outcomes.statuses[combination] !== ".");
    for (const { anchor, outcomes } of reversed) {
      const status = outcomes.statuses[combination];
      const label = createElement("span", { className: "reversal", lang: "en" }, REVERSAL_LABELS[status]);
      label.dataset.status = status;
      anchor.after(label);
    }

    // Overlapping ranges of one highlight are painted once.
    CSS.highlights?.set("fb-reversed", new Highlight(...reversed.map(({ anchor }) => getSentenceRange(anchor))));
    return { changedCount: claims.filter(({ text }) => text).length, reversedCount: reversed.length };
  };

  /**
   * @param {ExploreData} data
   * @returns {Claim[]}
   */
  const findClaims = (data) =>
    data.claims.flatMap((outcomes, index) => {
      const hash = `#fb-evidence-${index + 1}`;
      const anchor = getElement(`a.claim[href="${hash}"]`);
      if (!outcomes || !anchor) return []; // a claim in alt text has no anchor
      return { anchor, original: anchor.cloneNode(true), hash, outcomes, text: "" };
    });

  // Controls

  class Field {
    /**
     * @param {Control} control
     * @param {() => void} onChange
     */
    constructor(control, onChange) {
      const { kind, options, original } = control;
      this.control = control;
      this.reading = createElement("span", { ariaHidden: "true" });
      /** @type {HTMLInputElement | HTMLSelectElement} */
      this.input = document.createElement(kind === "menu" ? "select" : "input");
      if (kind === "menu") this.input.append(...options.map(({ label }, index) => new Option(label, String(index))));
      else Object.assign(this.input, { type: kind === "slider" ? "range" : "checkbox", max: options.length - 1 });
      this.input.id = `fb-explore-${encodeURIComponent(control.name)}`;
      this.input.title = control.help ?? "";
      this.input.addEventListener("input", onChange);

      // A touch that becomes a scroll has already moved the thumb.
      let indexBeforeTouch = original;
      this.input.addEventListener("pointerdown", () => (indexBeforeTouch = this.index));
      this.input.addEventListener("pointercancel", () => {
        this.index = indexBeforeTouch;
        onChange();
      });

      const name = kind === "switch" ? options[1].label : control.name.replaceAll("_", " ");
      const label = createElement("label", { htmlFor: this.input.id }, name);
      const children = { slider: [label, this.reading, this.input], menu: [label, this.input], switch: [this.input, label] };
      this.node = createElement("div", { className: `field ${kind}-field` }, ...children[kind]);
      this.node.style.setProperty("--original", String(original / (options.length - 1)));
    }

    get index() {
      const { input } = this;
      return Number(input instanceof HTMLInputElement && input.type === "checkbox" ? input.checked : input.value);
    }

    set index(index) {
      const { input } = this;
      if (input instanceof HTMLInputElement && input.type === "checkbox") input.checked = index === 1;
      else input.value = String(index);
    }

    get option() {
      return this.control.options[this.index];
    }

    get isChanged() {
      return this.index !== this.control.original;
    }

    showValue() {
      this.node.classList.toggle("changed", this.isChanged);
      this.reading.textContent = this.option.label;
      if (this.control.kind === "slider")
        this.input.ariaValueText = this.option.label + (this.isChanged ? "" : ", the author’s value");
    }
  }

  /** @param {Field[]} fields */
  const joinChoices = (fields) =>
    fields
      .filter((field) => field.isChanged)
      .map((field) => field.option.choices)
      .join(", ");

  /** @param {Field[]} fields */
  const getCombination = (fields) => fields.reduce((sum, field) => sum * field.control.options.length + field.index, 0);

  /**
   * A value that was not measured leaves its control at the author's.
   * @param {Field[]} fields
   */
  const readUrl = (fields) => {
    const query = new URLSearchParams(location.search);
    for (const field of fields) {
      const { name, options, original } = field.control;
      const index = options.findIndex(({ value }) => value === query.get(name));
      field.index = index < 0 ? original : index;
    }
  };

  /** @param {Field[]} fields */
  const writeUrl = (fields) => {
    const url = new URL(location.href);
    for (const { control, option, isChanged } of fields) {
      if (isChanged) url.searchParams.set(control.name, option.value);
      else url.searchParams.delete(control.name);
    }
    if (url.href !== location.href) history.replaceState(history.state, "", url);
  };

  /**
   * A run that "Run it" opened is its static figure's, so it stays.
   * @param {Field[]} fields
   */
  const updateScenes = (fields) => {
    for (const node of document.querySelectorAll("figure.live:not([data-run-file])")) {
      const study = node.getAttribute("data-study");
      const choices = joinChoices(fields.filter(({ control }) => control.study === study));
      if (choices === (node.getAttribute("data-explored") ?? "")) continue;

      node.setAttribute("data-explored", choices);
      node.dispatchEvent(new Event("explore"));
    }
  };

  // Past the last one comes the first.
  const showNextReversal = () => {
    const labels = [...document.querySelectorAll(".reversal")];
    const index = labels.findIndex((label) => label.hasAttribute("data-visited"));
    const next = labels[(index + 1) % labels.length];
    for (const label of labels) label.toggleAttribute("data-visited", label === next);
    next.scrollIntoView({ block: "center" });
    getElement("#fb-explore .announcement").textContent = String(getSentenceRange(/** @type {HTMLElement} */ (next)));
  };

  /**
   * @param {HTMLElement} summary
   * @param {{changedCount: number, reversedCount: number} | null} counts null for the author's run
   */
  const showSummary = (summary, counts) => {
    if (!counts) {
      summary.textContent = "Change a setting, and the text follows.";
      return;
    }
    const { changedCount, reversedCount } = counts;
    summary.textContent = `${changedCount || "No"} ${changedCount === 1 ? "number" : "numbers"} changed`;
    if (!reversedCount) return;

    const reversals = `${reversedCount} ${reversedCount === 1 ? "statement" : "statements"} reversed`;
    summary.append(", ", createElement("button", { title: "Go to the next one", onclick: showNextReversal }, reversals));
  };

  const addStaticNotes = () => {
    const createNote = (/** @type {string} */ text) => createElement("p", { className: "original-run", lang: "en" }, text);
    for (const figure of document.querySelectorAll("figure:not(.subfigure):has(picture), #fb-scene")) {
      figure.prepend(createNote(`${figure.matches(".live") ? "The still" : "This figure"} shows the original run.`));
    }

    // The cells of a results table are not claims, so no control changes them.
    for (const table of document.querySelectorAll(".table:not(:has(td a.claim))"))
      if (NUMERAL.test(table.querySelector("tbody")?.textContent ?? ""))
        table.prepend(createNote("This table keeps the author’s values."));
  };

  /** @param {HTMLElement} panel */
  const showPanel = (panel) => {
    const toggle = getElement("#fb-explore .toggle");
    const fields = getElement("#fb-explore-fields");
    toggle.addEventListener("click", () => {
      fields.hidden = !fields.hidden;
      toggle.ariaExpanded = String(!fields.hidden);
    });

    const reserveSpace = () => document.documentElement.style.setProperty("--explore-height", `${panel.offsetHeight}px`);
    new ResizeObserver(reserveSpace).observe(panel);
    panel.hidden = false;
    reserveSpace();
  };

  /** @param {ExploreData} data */
  const startExploring = (data) => {
    const claims = findClaims(data);
    const summary = getElement("#fb-explore .summary");
    const restoreButton = getElement("#fb-explore .restore");
    const fields = data.controls.map((control) => new Field(control, () => handleMove()));
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let settleTimer;

    const updateText = () => {
      const settings = joinChoices(fields);
      const counts = showClaims(claims, getCombination(fields));
      for (const field of fields) field.showValue();
      showSummary(summary, settings ? counts : null);
      restoreButton.ariaDisabled = String(!settings); // `disabled` would drop the focus
      document.documentElement.toggleAttribute("data-exploring", settings !== "");
    };

    const handleMove = () => {
      updateText();
      clearTimeout(settleTimer);
      settleTimer = setTimeout(() => {
        updateScenes(fields);
        writeUrl(fields);
        const announcement = joinChoices(fields) ? summary.textContent : "The author’s text is shown.";
        getElement("#fb-explore .announcement").textContent = announcement;
      }, SETTLE_DELAY_MS);
    };

    restoreButton.addEventListener("click", () => {
      for (const field of fields) field.index = field.control.original;
      handleMove();
    });

    document.addEventListener("cardfill", (event) => {
      const { card, hash } = /** @type {CustomEvent<{card: Element, hash: string}>} */ (event).detail;
      const claim = claims.find((each) => each.hash === hash);
      if (claim) extendCard(card, claim, fields);
    });

    // Going back past a link within the page would otherwise leave an older query in the URL.
    addEventListener("popstate", () => writeUrl(fields));

    getElement("#fb-explore-fields").append(...fields.map(({ node }) => node));
    addStaticNotes();
    readUrl(fields);
    updateText();
    updateScenes(fields);
    showPanel(getElement("#fb-explore"));
  };

  readData().then(startExploring);
}
