// What on a page is covered or cut off, as sentences. See fit.py.
({ within, panels, inView, mayShorten }) => {
  const SLACK = 1.5;
  const CONTROLS = "a[href], button, input:not([type=hidden]), select, textarea, summary, [role=button]";
  const faults = new Set();
  const style = (element) => getComputedStyle(element);
  const ancestors = (element) =>
    element.parentElement && element.parentElement !== document.body && style(element).position !== "fixed"
      ? [element.parentElement, ...ancestors(element.parentElement)]
      : [];
  const name = (element) =>
    element.id
      ? `#${element.id}`
      : `${[element.localName, ...element.classList].join(".")} "${element.textContent.trim().slice(0, 30)}"`;
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    !element.closest("[hidden], [inert], .skip") &&
    element.getBoundingClientRect().height > 0 &&
    ![element, ...ancestors(element)].some((one) => style(one).clipPath === "inset(50%)");
  const scrolls = (overflow) => ["auto", "scroll"].includes(overflow);
  const outAcross = (box, room) => box.left < room.left - SLACK || box.right > room.right + SLACK;
  const outDown = (box, room) => box.top < room.top - SLACK || box.bottom > room.bottom + SLACK;
  // A phone widens innerWidth to fit what overflows, but not this.
  const { clientWidth, clientHeight, scrollWidth } = document.documentElement;
  const screen = { left: 0, top: 0, right: clientWidth, bottom: clientHeight };

  // An open dialog or menu is meant to cover the page.
  const root = document.querySelector(within ?? "dialog:modal, .menu[open] > .menu-panel") ?? document.body;
  if (within && !root.matches(within)) return [`there is no ${within}`];
  const all = (selector) => [...root.querySelectorAll(selector)].filter(isShown);

  function checkCut(element, box, mayScroll, what = name(element)) {
    let [across, down] = [true, true];
    for (const outer of [element, ...ancestors(element)]) {
      const [{ overflowX, overflowY, display }, room] = [style(outer), outer.getBoundingClientRect()];
      if (["inline", "contents"].includes(display) && !(outer instanceof SVGSVGElement)) continue;
      if (mayScroll && scrolls(overflowX) && outer.scrollWidth > outer.clientWidth) across = false;
      if (mayScroll && scrolls(overflowY) && outer.scrollHeight > outer.clientHeight) down = false;
      if (
        (across && overflowX !== "visible" && outAcross(box, room)) ||
        (down && overflowY !== "visible" && outDown(box, room))
      )
        return faults.add(`${what} is cut off by ${name(outer)}`);
    }
    if ((across && outAcross(box, screen)) || (!mayScroll && outDown(box, screen)))
      faults.add(`${what} is off the screen`);
  }

  const sticks = (one) => [one, ...ancestors(one)].some((outer) => /fixed|sticky/.test(style(outer).position));

  function checkCovered(element, mayScroll) {
    const box = element.getClientRects()[0];
    // A tall panel is read a part at a time.
    const passesUnderBars = mayScroll && box.height > clientHeight / 2;
    // The corners of a shape on a board belong to its neighbours.
    const shares = element.ownerSVGElement ? [0.5] : [0.04, 0.27, 0.5, 0.73, 0.96];
    const along = (start, length, share) => start + Math.min(Math.max(length * share, 4), length - 4);
    const rooms = ancestors(element)
      .filter((outer) => style(outer).overflowY !== "visible")
      .map((outer) => outer.getBoundingClientRect());
    for (const x of shares.map((share) => along(box.left, box.width, share)))
      for (const y of shares.map((share) => along(box.top, box.height, share))) {
        if (rooms.some((room) => x < room.left || x > room.right || y < room.top || y > room.bottom)) continue;
        const stack = document.elementsFromPoint(x, y);
        const depth = stack.findIndex((one) => element.contains(one));
        const cover = stack
          .slice(0, Math.max(depth, 0))
          .find((one) => !one.contains(element) && !one.matches(".tap-guard") && !isPartner(one, element));
        if (cover && !(passesUnderBars && sticks(cover)))
          return faults.add(`${name(element)} is covered by ${name(cover.closest("[id]") ?? cover)}`);
      }
  }

  const isPartner = (one, element) =>
    (one.ownerSVGElement && one.ownerSVGElement === element.ownerSVGElement) ||
    one.closest("label")?.control === element;

  function checkWords(node) {
    const holder = node.parentElement;
    if (!node.data.trim() || holder.closest(`svg, select, textarea, ${mayShorten}`) || !isShown(holder)) return;
    const range = document.createRange();
    range.selectNodeContents(node);
    const { left, right, top, bottom, height } = range.getBoundingClientRect();
    if (!height) return;
    // A font's box is taller than its letters.
    const spare = Number.parseFloat(style(holder).fontSize) / 4;
    const box = { left, right, top: top + spare, bottom: bottom - spare };
    const what = `"${node.data.trim().slice(0, 30)}"`;
    checkCut(holder, box, true, what);
    const frame = [holder, ...ancestors(holder)].find(
      (one) => one.matches(`.button, th, td, ${panels}`) && style(one).display !== "contents",
    );
    if (!frame || [holder, ...ancestors(holder)].some((one) => frame.contains(one) && scrolls(style(one).overflowY)))
      return;
    const room = frame.getBoundingClientRect();
    if (outAcross(box, room) || outDown(box, room)) faults.add(`${what} spills out of ${name(frame)}`);
  }

  if (scrollWidth > clientWidth) {
    const widest = [...document.body.querySelectorAll("*")].findLast(
      (one) => Math.abs(one.getBoundingClientRect().right - scrollWidth) < SLACK,
    );
    faults.add(`the page is ${scrollWidth} px wide${widest ? `, by ${name(widest)}` : ""}`);
  }

  const scrolled = [...document.querySelectorAll("*")]
    .filter((one) => one.scrollHeight > one.clientHeight || one.scrollWidth > one.clientWidth)
    .map((one) => [one, one.scrollLeft, one.scrollTop]);
  scrollTo({ top: 0, behavior: "instant" });
  for (const selector of inView) {
    const found = [...document.querySelectorAll(selector)].filter(isShown);
    if (!found.length) faults.add(`${selector} is not shown`);
    for (const element of found) {
      checkCut(element, element.getBoundingClientRect(), false);
      checkCovered(element);
    }
  }
  const words = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (words.nextNode()) checkWords(words.currentNode);
  for (const element of all(`${CONTROLS}, ${panels}`)) {
    checkCut(element, element.getBoundingClientRect(), true);
    // A bar that sticks to the screen's edge is no fault if scrolling gets a thing out from under it.
    element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    checkCovered(element, true);
  }
  for (const [one, left, top] of scrolled) one.scrollTo({ left, top, behavior: "instant" });
  return [...faults];
};
