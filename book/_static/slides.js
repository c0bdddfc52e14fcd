// Lays out each slide of a deck so that nothing is cut off, and then starts reveal.js.

window.MathJax = {
  options: { enableMenu: false },
  chtml: { matchFontHeight: false, scale: 1.08 }, // so that a formula shrinks with its words
};

(() => {
  const [WIDTH, HEIGHT, GAP] = [1280, 720, 20];
  const LIVE = ".lab, .aal-game, .explorer";

  const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

  // Make the words smaller until they fit their box, and give their scale.
  function shrink(words, largest = 1) {
    for (let scale = largest; ; scale -= 0.03) {
      words.style.setProperty("--fit", scale.toFixed(2));
      if (scale < 0.1 || !overflows(words)) return scale;
    }
  }

  const shapes = (stage) =>
    [...stage.querySelectorAll("img, .lab-panels > svg, .aal-field > svg")].map((picture) =>
      picture.viewBox ? picture.viewBox.baseVal : { width: picture.naturalWidth, height: picture.naturalHeight },
    );

  // The picture goes above the words or beside them, wherever the two come out larger.
  function arrange(stage) {
    const words = stage.querySelector(".words");
    const panels = shapes(stage);
    if (!panels.length) return shrink(words, 1.15);
    const [W, H] = [stage.clientWidth, stage.clientHeight];
    const tall = panels.map(({ width, height }) => height / width);
    const inRow = (w, h) => Math.min(w / panels.length, h / Math.max(...tall));
    const inColumn = (w, h) => Math.min(w, h / panels.length / Math.max(...tall));
    // In a lab the picture matters most, and in a vote the words.
    const [enough, weight] = stage.querySelector(".vote") ? [540, 4] : [W, stage.querySelector(".lab") ? 1 : 3];
    const place = ([layout, w, h]) => {
      stage.dataset.layout = layout;
      stage.dataset.stacked = inColumn(w, h) > inRow(w, h);
      const sizes = { "--w": `${w}px`, "--h": `${h}px`, "--gap": `${GAP}px`, "--tall": tall[0] };
      for (const [name, size] of Object.entries(sizes)) stage.style.setProperty(name, size);
      // A read-out grows as the room plays, and the picture must not move.
      words.classList.add("at-its-longest");
      const scale = shrink(words);
      words.classList.remove("at-its-longest");
      return Math.min(enough, Math.max(inRow(w, h), inColumn(w, h))) * scale ** weight;
    };
    const above = [1, 0.88, 0.8, 0.72, 0.64, 0.56, 0.48, 0.4].map((part) => ["above", W, part * H - GAP]);
    const beside = [0.38, 0.46, 0.54, 0.62, 0.7].map((part) => ["beside", part * W, H]);
    const scored = [...above, ...beside].map((choice) => [place(choice), choice]);
    place(scored.reduce((best, next) => (next[0] > best[0] ? next : best))[1]);
    shrink(words);
    if (stage.querySelector(LIVE)) {
      new MutationObserver(() => shrink(words)).observe(words, { childList: true, characterData: true, subtree: true });
    }
  }

  addEventListener("load", async () => {
    await MathJax.startup.promise;
    document.body.offsetHeight; // the fonts are asked for only once there is a layout
    await document.fonts.ready;
    document.querySelectorAll(".stage").forEach(arrange);
    await Reveal.initialize({
      width: WIDTH,
      height: HEIGHT,
      margin: 0,
      maxScale: 10,
      center: false,
      hash: true,
      slideNumber: "c/t",
      transition: "none",
      controlsTutorial: false,
      scrollActivationWidth: null,
      pdfSeparateFragments: false,
      defaultTiming: 0,
      totalTime: [...document.querySelectorAll("[data-timing]")].reduce((sum, s) => sum + +s.dataset.timing, 0),
      plugins: [RevealNotes],
    });
    // The keys of a clicker must turn the page, and not work the control that was last touched.
    const letGo = () => document.activeElement.blur();
    addEventListener("keydown", ({ key }) => key.startsWith("Page") && letGo(), true);
    for (const event of ["pointerup", "click"]) addEventListener(event, (e) => e.pointerType && letGo());
  });
})();
