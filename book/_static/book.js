// What the scripts of the pages and of the slides share.
const book = {
  root: new URL("..", document.currentScript.src),
  indexes: {},

  make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  },

  button: (textContent, onclick, className = "") =>
    book.make("button", { type: "button", textContent, onclick, className: `book-button ${className}` }),

  ready: (start) => document.addEventListener("DOMContentLoaded", start),

  returning: () => performance.getEntriesByType("navigation")[0]?.type !== "navigate", // by Back or a reload

  // An index is a script, which loads from disk too. It is fetched when first needed.
  index: (name) =>
    (book.indexes[name] ??= new Promise((resolve, reject) => {
      const onload = () => resolve(book.indexes[name]);
      const onerror = () => (delete book.indexes[name], reject(new Error(`${name} did not load`)));
      const src = new URL(`_static/${name}.js`, book.root);
      document.head.append(book.make("script", { src, onload, onerror }));
    })),

  // Replace what an element holds, and typeset it. MathJax must do one thing at a time.
  fill(element, ...children) {
    const filled = MathJax.startup.promise.then(() => {
      MathJax.typesetClear([element]);
      element.replaceChildren(...children);
      return MathJax.typesetPromise([element]);
    });
    return (MathJax.startup.promise = filled.catch(console.error));
  },

  // `prepare` changes the page for paper, and returns what changes it back.
  whilePrinting(prepare) {
    let undo = null;
    const printing = (now) => (undo = now ? (undo ?? prepare()) : void undo?.());
    addEventListener("beforeprint", () => printing(true));
    addEventListener("afterprint", () => printing(false));
    matchMedia("print").addEventListener("change", ({ matches }) => printing(matches));
  },

  // What this tab should remember. A browser may forbid storage, and then it forgets.
  remember(key, value) {
    try {
      sessionStorage.setItem(key, JSON.stringify(value));
    } catch {}
  },
  recall(key) {
    try {
      return JSON.parse(sessionStorage.getItem(key));
    } catch {
      return null;
    }
  },

  // Whatever is wider than its box scrolls, and says that it does. The marks change the layout,
  // so all are taken off before anything is measured: no result depends on the one before.
  markWide(within) {
    const BOXES = "div.math, .own-line, .highlight pre, .pst-scrollable-table-container";
    const shown = (selector) => [...within.querySelectorAll(selector)].filter((e) => e.checkVisibility?.() ?? true);
    const marked = shown(`:is(${BOXES})[tabindex], .scrolls, .own-line`).map((box) => [box, box.scrollLeft]);
    for (const [box] of marked) box.classList.remove("scrolls", "own-line");
    const tooLong = (formula) => {
      const room = formula.closest("p, li, dd, summary")?.clientWidth;
      return room > 0 && formula.querySelector("mjx-math")?.offsetWidth > room - 8;
    };
    const long = shown("span.math:not(td *)").filter(tooLong);
    for (const formula of long) (formula.closest(".unbroken") ?? formula).classList.add("own-line");
    const excess = shown(BOXES).map((box) => [box, box.scrollWidth - box.clientWidth]);
    const wide = new Map(excess.filter(([, pixels]) => pixels > 0));
    for (const [box, pixels] of wide) box.classList.toggle("scrolls", pixels > 2), (box.tabIndex = 0);
    for (const [box, left] of marked) {
      if (!wide.has(box)) box.removeAttribute("tabindex");
      else if (left) box.scrollLeft = left;
    }
  },
};
