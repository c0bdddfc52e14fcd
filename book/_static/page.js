// Small repairs to the theme's pages.
book.ready(async () => {
  // The drawers of a phone stay open over the section that was chosen in them.
  for (const drawer of document.querySelectorAll("dialog[id$=sidebar-modal]")) {
    drawer.addEventListener("click", ({ target }) => target.closest("a[href]") && drawer.close());
  }

  // The name of a button must hold the words on it, and this one's icons have titles.
  for (const button of document.querySelectorAll(".theme-switch-button")) {
    button.setAttribute("aria-label", "Colour mode: light, dark or system settings");
  }
  document.querySelectorAll(".search-button-field").forEach((button) => button.removeAttribute("aria-label"));

  // An address leads to its label, even if that has moved to another page.
  const forward = async () => {
    const { hash } = location;
    if (!hash || document.getElementById(hash.slice(1))) return;
    const places = await book.index("place-index");
    if (Object.hasOwn(places, hash.slice(1))) location.replace(new URL(places[hash.slice(1)] + hash, book.root));
  };
  forward();
  addEventListener("hashchange", forward);

  // Paper is white, whatever the theme.
  book.whilePrinting(() => {
    const { dataset } = document.documentElement;
    const onScreen = dataset.theme;
    dataset.theme = "light";
    return () => (dataset.theme = onScreen);
  });

  let untouched = !book.returning();
  for (const act of ["wheel", "pointerdown", "keydown"]) addEventListener(act, () => (untouched = false), { once: true });

  await MathJax.startup.promise;
  await document.fonts.ready;
  // A new width or an opened fold calls for new marks. A new height does not: marks cause those.
  const article = document.querySelector("article.bd-article");
  let [width, frame] = [null, null];
  const mark = () => (cancelAnimationFrame(frame), (frame = requestAnimationFrame(() => book.markWide(article))));
  new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width !== width) mark();
    width = contentRect.width;
  }).observe(article);
  article.addEventListener("toggle", ({ target }) => target.open && mark(), true);
  // Typesetting has moved the place to which the browser scrolled.
  if (untouched) document.querySelector(":target")?.scrollIntoView({ behavior: "instant" });

  // A formula's menu redraws without waiting for the speech rules, and would blank every formula.
  const { menu } = MathJax.startup.document;
  const redraw = menu.rerender.bind(menu);
  menu.rerender = (stage) => MathJax._.mathjax.mathjax.handleRetriesFor(() => redraw(stage)).then(mark);
});
