// The children's round: counting hands, saying what a slip is, and picking a word.
import { all, closest } from "../live/page.js";
import { choose, command, current, onPaint, tap } from "../referee/form.js";

/** @typedef {import("../referee/state.js").Fields} Fields */

const MOST_HANDS = 201;

/** @type {{dialog: HTMLDialogElement, row: Element, round: string} | null} */
let asking = null;
let step = "";

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
const find = (parent, selector) => /** @type {HTMLElement} */ (parent.querySelector(selector));

const round = () => find(document, ".sheet").id;

/**
 * Returns the fields whose sum is a row's count: merged slips have one each.
 * @param {HTMLElement} counts
 * @returns {string[]}
 */
const fieldsOf = (counts) => JSON.parse(String(counts.dataset.hands));

/**
 * @param {HTMLElement} counts
 * @param {Fields} fields
 */
const countOf = (counts, fields) =>
  fieldsOf(counts).reduce((sum, name) => sum + (Number(fields[name]) || 0), 0);

/**
 * @param {HTMLElement} counts
 * @param {string} count empty for a row that is not counted
 * @param {HTMLElement} control
 */
function setCount(counts, count, control) {
  const [first, ...others] = fieldsOf(counts);
  choose(first, count, Object.fromEntries(others.map((name) => [name, ""])), control);
}

/**
 * @param {Element} element
 * @param {string} text
 */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {Fields} fields */
function paintCounts(fields) {
  const total = document.getElementById("total");
  if (!total) return;
  const inSight = Number(getComputedStyle(total).getPropertyValue("--counts-in-sight"));
  let sum = Number(total.dataset.named);
  for (const counts of all(".counts")) {
    const count = countOf(counts, fields);
    const buttons = [...counts.children];
    const other = buttons[buttons.length - 1];
    // The last button shows any count that has no button in sight.
    const zero = !count && fields[fieldsOf(counts)[0]] === "0";
    const beyond = zero || count > Math.min(inSight, buttons.length - 1);
    const pressed = beyond ? other : buttons[count - 1];
    for (const button of buttons) {
      if (button === pressed) button.setAttribute("aria-pressed", "true");
      else button.removeAttribute("aria-pressed");
    }
    setText(other, beyond ? String(count) : "+");
    sum += count;
  }
  setText(total, String(sum));
  total.parentElement?.classList.toggle("over", sum > Number(total.dataset.voters));
}

function openNewStepAtItsTop() {
  const shown = document.querySelector(".step:not([hidden])");
  if (!shown || shown.id === step) return;
  step = shown.id;
  find(document, ".sheet").scrollTop = 0;
}

/**
 * Opens a copy of one of the view's dialogs, where the next view cannot change it under the finger.
 * @param {string} selector
 * @param {Element} row
 * @param {HTMLButtonElement[]} answers
 * @param {(answer: HTMLButtonElement) => void} onAnswer
 */
function ask(selector, row, answers, onAnswer) {
  const dialog = /** @type {HTMLDialogElement} */ (find(document, selector).cloneNode(true));
  const whose = find(row, ".name, .who").textContent ?? "";
  find(dialog, ".whose").textContent = whose;
  // A refused tap is named after its group.
  find(dialog, "form > [role=group]").setAttribute("aria-label", whose);
  find(dialog, ".answers").append(...answers);
  dialog.addEventListener("submit", ({ submitter }) => {
    if (submitter instanceof HTMLButtonElement && submitter.value) onAnswer(submitter);
  });
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  asking = { dialog, row, round: round() };
}

/** @param {HTMLElement} counts */
function askCount(counts) {
  const most = Math.min(Number(find(document, "#total").dataset.voters) + 1, MOST_HANDS);
  const answers = Array.from({ length: most + 1 }, (_, count) =>
    Object.assign(document.createElement("button"), { value: String(count), textContent: String(count) }),
  );
  // Zero hands for the true answer is a count. A bluff with none is a blank row.
  const zero = counts.parentElement?.matches(".true") ? "0" : "";
  ask(".other-count", /** @type {Element} */ (counts.parentElement), answers, (answer) =>
    setCount(counts, answer.value === "0" ? zero : answer.value, answer),
  );
}

/** @param {HTMLButtonElement} name */
function askAboutSlip(name) {
  const others = all(".papers button.name").filter((other) => other !== name);
  const answers = others.map((other) => /** @type {HTMLButtonElement} */ (other.cloneNode(true)));
  const row = /** @type {Element} */ (name.parentElement);
  const writers = fieldsOf(find(row, ".counts")).map((field) => field.slice("hands.of.".length));
  ask(".about-slip", row, answers, (answer) => {
    const [mark, value] = answers.includes(answer) ? ["twin", answer.value] : [answer.value, "1"];
    tap(Object.fromEntries(writers.map((writer) => [`${mark}.${writer}`, value])), answer);
  });
}

addEventListener("click", (event) => {
  const button = closest(event, ".counts > button, .papers button.name, [name=pick]");
  if (!(button instanceof HTMLButtonElement)) return;
  const counts = /** @type {HTMLElement} */ (button.parentElement);
  if (button.name === "pick") {
    button.closest("dialog")?.close();
    command({ verb: "draw", card: button.value, replaces: true }, button);
  } else if (button.matches(".name")) askAboutSlip(button);
  else if (button === counts.lastElementChild) askCount(counts);
  else setCount(counts, button.hasAttribute("aria-pressed") ? "" : String(button.textContent), button);
});

addEventListener("resize", () => paintCounts(current().fields));

onPaint((fields) => {
  paintCounts(fields);
  openNewStepAtItsTop();
  // Another screen has moved on to the next card, or merged this slip.
  if (asking && (asking.round !== round() || !asking.row.isConnected)) asking.dialog.close();
});
