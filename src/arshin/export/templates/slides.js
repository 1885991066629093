// Cuts the lesson into slides that fit this window, and turns them.
const lesson = document.getElementById("lesson");
const stage = document.querySelector("main");
const byId = (id) => document.getElementById(id);
const SQUEEZE = 0.85; // a slide shrinks this far rather than part what belongs together
const TIGHTEST = 0.75; // and this far if they cannot move on together
const [STEP, LEAST] = [0.96, 0.05];
let slides = [];
let current = 0;

const isHeading = (block) => block.matches("h1, h2, h3, h4");
// A question to the class. What follows would give its answer away.
const isGuess = (block) => block.matches("blockquote") && /\?|təxmin edin/.test(block.textContent);
const startsSlide = (block) => isHeading(block) || block.matches(".question");
const endsSlide = (block) => isGuess(block) || block.matches(".exercise, .question");

// Whether a block should stay with the one above it.
function clings(block, above) {
  const isIntroduced = isHeading(above) || /:\s*$/.test(above.textContent);
  const isResult = block.matches(".output") && above.matches(".code, figure");
  return isIntroduced || isResult || block.matches(".exercise, details") || isGuess(block);
}

// The slide's height when its longest answer is open. Only one is open at a time.
function heightOf(slide) {
  let height = slide.offsetHeight;
  for (const answer of slide.querySelectorAll("details")) {
    answer.open = true;
    height = Math.max(height, slide.offsetHeight);
    answer.open = false;
  }
  return height;
}

const fits = (slide, scale = 1) => heightOf(slide) * scale <= stage.clientHeight;

// What a long block can be cut between: items, rows, an answer's paragraphs or lines of code.
function partsOf(block) {
  const whole = block.matches("ul, ol, details, pre") ? block : block.querySelector("tbody, pre");
  if (!whole || block.matches(".question")) return [];
  if (whole.matches("details")) {
    const list = whole.querySelector(":scope > summary + :is(ol, ul):last-child");
    return [...(list ?? whole).children].filter((part) => !part.matches("summary"));
  }
  return [...whole.children];
}

// Leave on the slide as much of its last block as fits, and give the rest as a new block.
function restOf(block, slide) {
  const parts = partsOf(block);
  const rest = block.cloneNode(true);
  const most = parts.length;
  if (most < 2) return null;
  while (parts.length > 1 && (most - parts.length < most / 4 || !fits(slide))) parts.pop().remove();
  const copies = partsOf(rest);
  const list = copies[0].parentElement;
  for (const shown of copies.slice(0, parts.length)) shown.remove();
  if (list.matches("ol")) list.start += parts.length;
  return rest;
}

function isWide(block) {
  const edge = stage.getBoundingClientRect().right + 1;
  return block.scrollWidth > block.clientWidth + 1 || block.getBoundingClientRect().right > edge;
}

// Leave in a wide table the columns that fit, and give the rest, led by the first, as a new block.
function restOfColumns(block) {
  const rowsOf = (one) => [...one.querySelectorAll("tr")];
  const count = () => rowsOf(block)[0]?.cells.length ?? 0;
  const canShrink = block.scrollWidth * TIGHTEST <= stage.clientWidth;
  if (canShrink || count() < 3 || block.querySelector("[colspan], [rowspan]")) return null;
  const rest = block.cloneNode(true);
  while (count() > 2 && isWide(block)) {
    for (const row of rowsOf(block)) row.lastElementChild?.remove();
  }
  if (rowsOf(rest)[0].cells.length === count()) return null;
  for (const cell of rowsOf(rest).flatMap((row) => [...row.cells].slice(1, count()))) cell.remove();
  return rest;
}

// Shrink a block until its longest line or formula fits.
function narrow(block) {
  const answers = [block, ...block.querySelectorAll("details")].filter((one) => "open" in one);
  for (const answer of [{}, ...answers]) {
    answer.open = true;
    let zoom = block.style.zoom || 1;
    while (zoom > LEAST && isWide(block)) block.style.zoom = zoom *= STEP;
    answer.open = false;
  }
}

// Shrink a slide that is still too tall.
function shrink(slide) {
  for (let scale = 1; scale > LEAST && !fits(slide, scale); ) {
    scale *= STEP;
    Object.assign(slide.style, { width: `${100 / scale}%`, scale });
    for (const block of slide.querySelectorAll(":scope > [style*=zoom]")) {
      block.style.zoom = "";
      narrow(block);
    }
  }
}

// Move blocks from the queue to the slide while they fit, and give those that stayed on it.
function fillSlide(slide, queue) {
  const own = [];
  while (queue.length) {
    const [block, above] = [queue[0], own.at(-1)];
    const isFirst = own.every(isHeading);
    if (!isFirst && (startsSlide(block) || (endsSlide(above) && !block.matches("details")))) break;
    slide.append(queue.shift());
    own.push(block);
    const columns = restOfColumns(block);
    if (columns) queue.unshift(columns);
    narrow(block);
    const isLast = !queue.length || startsSlide(queue[0]);
    const hasFigure = block.matches("figure") || above?.matches("figure");
    const belongs = isFirst || isLast || hasFigure || clings(block, above);
    if (fits(slide, belongs ? SQUEEZE : 1)) continue;
    if (isFirst) {
      const rest = restOf(block, slide);
      if (rest) queue.unshift(rest);
      break;
    }
    // It goes to the next slide with all that it clings to, unless this one would be left empty.
    let start = own.length - 1;
    while (start > 0 && clings(own[start], own[start - 1])) start--;
    const isAll = own.slice(0, start).every(isHeading);
    if (isAll && fits(slide, TIGHTEST)) break;
    const height = slide.getBoundingClientRect().bottom - own[start].getBoundingClientRect().top;
    if (isAll || height * SQUEEZE > stage.clientHeight) start = own.length - 1;
    for (const moved of own.splice(start).reverse()) queue.unshift(slide.removeChild(moved));
    break;
  }
  return own;
}

const again = (block) => Object.assign(block.cloneNode(true), { className: "again" });

function cut() {
  const queue = [...lesson.cloneNode(true).children].filter((block) => !block.matches("style, hr"));
  for (const [place, block] of queue.entries()) block.dataset.place = place;
  stage.replaceChildren();
  slides = [];
  let heading;
  while (queue.length) {
    const slide = stage.appendChild(document.createElement("section"));
    if (heading && !isHeading(queue[0])) {
      slide.append(again(heading));
    }
    // The words on a picture are shown beside it, even if that takes a second, smaller copy.
    const last = slides.at(-1)?.querySelector("figure.output:not(:has(~ :not(div.output)))");
    if (last && queue[0].matches("p")) slide.append(again(last));
    heading = fillSlide(slide, queue).findLast(isHeading) ?? heading;
    for (const answer of slide.querySelectorAll("details")) answer.name = `slide-${slides.length}`;
    shrink(slide);
    slide.hidden = true;
    slides.push(slide);
  }
}

function show(number) {
  slides[current]?.toggleAttribute("hidden", true);
  current = Math.max(0, Math.min(number, slides.length - 1));
  slides[current]?.toggleAttribute("hidden", false);
  byId("count").textContent = `${current + 1} / ${slides.length}`;
  byId("keys").hidden = current > 0;
  location.replace(`#${current + 1}`);
}

// The window has changed, so the slides do too. The reader keeps their place in the text.
function recut() {
  const place = Number(slides[current]?.querySelector(":scope > :not(.again)").dataset.place);
  cut();
  show(slides.findIndex((slide) => Number(slide.lastElementChild.dataset.place) >= place));
}

// Opens the slide's next answer, or the right option of a question.
function reveal() {
  const answers = [...slides[current].querySelectorAll("details")];
  const right = answers.find((answer) => answer.querySelector("b")?.textContent.startsWith("✓"));
  const next = right ?? answers[answers.findIndex((answer) => answer.open) + 1] ?? answers.at(-1);
  if (next) next.open = !next.open;
}

const turn = (step) => () => show(current + step);
const darken = () => document.body.classList.toggle("dark");
const fill = () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
const KEYS = [
  [["ArrowRight", "ArrowDown", "PageDown", "Space"], turn(1)],
  [["ArrowLeft", "ArrowUp", "PageUp", "Backspace"], turn(-1)],
  [["Home"], turn(-Infinity)],
  [["End"], turn(Infinity)],
  [["Enter"], reveal],
  [["KeyB", "Period"], darken],
  [["KeyF", "F5"], fill], // a clicker's start button sends F5
];

addEventListener("keydown", (event) => {
  const action = KEYS.find(([keys]) => keys.includes(event.code) || keys.includes(event.key))?.[1];
  const isOwn = event.key === "Enter" && event.target.matches(":focus-visible:not(body)");
  if (!action || isOwn || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (action !== darken) document.body.classList.remove("dark");
  action();
});

addEventListener("click", (event) => event.detail && document.activeElement.blur());

addEventListener("load", () => {
  const asked = () => show((parseInt(location.hash.slice(1), 10) || 1) - 1);
  // Links to the neighbouring lessons and small print on running a cell are of no use here.
  const links = lesson.querySelector("h1 + p");
  if (/^←|→$/.test(links?.textContent ?? "")) links.remove();
  const asides = ".notebook-only, .output small";
  for (const aside of lesson.querySelectorAll(asides)) aside.remove();
  // A picture's size is known only once it has loaded, and its copies load later.
  for (const image of lesson.querySelectorAll("img")) {
    image.style.aspectRatio = `${image.naturalWidth} / ${image.naturalHeight}`;
  }
  document.body.classList.add("cut");
  byId("place").textContent = document.title;
  byId("back").onclick = turn(-1);
  byId("on").onclick = turn(1);
  cut();
  asked();
  addEventListener("hashchange", asked);
  addEventListener("resize", recut);
});
