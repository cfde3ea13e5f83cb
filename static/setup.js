// Set-up: the roster grows as it is typed, the server redraws what follows from it, and nothing typed is lost.
"use strict";

(() => {
  const form = document.getElementById("setup");
  const dialog = document.getElementById("import");
  const address = new URL(location);
  address.searchParams.delete("lang");
  const storageKey = `set-up ${address.pathname}${address.search}`;
  const all = (selector) => [...form.querySelectorAll(selector)];
  const rows = () => all("#roster > li");
  const part = (row, name) => row.querySelector(`[name=${name}]`);
  const named = (row) => part(row, "name").value.trim() !== "";
  const here = (row) => named(row) && !part(row, "absent").checked;
  const typed = () => new URLSearchParams(new FormData(form));
  let latest, asking;

  function addRow(name = "") {
    const template = document.createElement("template");
    template.innerHTML = document.getElementById("blank").innerHTML.replaceAll("999", rows().length + 1);
    const row = template.content.firstElementChild;
    part(row, "absent").value = rows().length;
    part(row, "name").value = name;
    document.getElementById("roster").append(row);
  }

  // Whoever has no colour, or one that a player above has, gets a free one; a colour just chosen is kept.
  function shareColours(chosen) {
    const pickers = rows().filter((row) => !part(row, "absent").checked).map((row) => part(row, "colour"));
    const taken = new Set(chosen?.value ? [chosen.value] : []);
    const clashing = pickers.filter((picker) => picker !== chosen && (!picker.value || taken.has(picker.value) || !taken.add(picker.value)));
    for (const picker of clashing) {
      picker.value = ([...picker.options].find((option) => option.value && !taken.has(option.value)) ?? picker.options[1]).value;
      taken.add(picker.value);
    }
    for (const picker of all(".swatch select")) picker.parentNode.className = `swatch c-${picker.value}`;
  }

  function tidy(changed) {
    const roster = document.getElementById("roster");
    while (rows().length < roster.dataset.least || named(rows().at(-1))) addRow();
    for (const row of rows()) row.className = `seat${named(row) ? "" : " blank"}${part(row, "absent").checked ? " absent" : ""}`;
    if (roster.matches(".small")) shareColours(changed?.name === "colour" ? changed : null);
    for (const box of all("[data-when]")) {
      const [name, value] = box.dataset.when.split("=");
      box.hidden = form.elements[name].value !== value;
    }
    for (const box of all("[data-unless-names]")) box.hidden = rows().some(here);
    const changes = all("#house-rules [name]").some((box) => (box.type === "checkbox" ? box.checked : box.value));
    document.getElementById("changed")?.toggleAttribute("hidden", !changes);
  }

  function keep(body) {
    try {
      if (body) sessionStorage.setItem(storageKey, body);
      else sessionStorage.removeItem(storageKey);
    } catch {}
  }

  function take(fresh, whole) {
    const open = all("details[open]").map((fold) => fold.id);
    const focus = document.activeElement;
    if (whole) form.replaceChildren(fresh);
    for (const old of whole ? [] : all("[data-derived]")) {
      const drawn = fresh.getElementById(old.id);
      // A team's name may have been typed while the answer was on its way.
      for (const box of old.querySelectorAll("[data-quiet]")) drawn.querySelector(`#${box.id}`)?.setAttribute("value", box.value);
      old.replaceWith(drawn);
    }
    if (!whole) for (const id of open) document.getElementById(id)?.toggleAttribute("open", true);
    if (!focus.isConnected) all("[name]").find((box) => box.name === focus.name && box.value === focus.value)?.focus();
    tidy();
    keep(typed());
  }

  // Only the newest answer is drawn, so the page never goes back to what it held before.
  function redraw(body, whole) {
    const mine = (latest = {});
    htmx.ajax("POST", form.action + location.search, {
      source: document.body.appendChild(document.createElement("span")),
      values: body,
      handler(source, { xhr }) {
        source.remove();
        if (mine !== latest || xhr.status !== 200) return;
        const template = document.createElement("template");
        template.innerHTML = xhr.responseText;
        take(template.content, whole);
      },
    }).catch(() => {});
  }

  function values(pairs) {
    const data = new FormData();
    for (const [name, value] of pairs) data.append(name, value);
    return data;
  }

  function changed(target) {
    tidy(target);
    keep(typed());
    if (!target?.closest("#roll, [data-derived]") || "quiet" in target.dataset) return;
    latest = null;
    clearTimeout(asking);
    asking = setTimeout(() => redraw(values(typed())), 150);
  }

  function moveUp(row) {
    const above = row.previousElementSibling;
    if (!above) return;
    for (const [name, property] of [["name", "value"], ["colour", "value"], ["absent", "checked"]]) {
      [part(row, name)[property], part(above, name)[property]] = [part(above, name)[property], part(row, name)[property]];
    }
    above.querySelector("[data-up]").focus();
    changed(row);
  }

  function openImport(text) {
    dialog.showModal();
    const box = dialog.querySelector("textarea");
    if (text) box.value = text;
    if (text) box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // Those already on the roster are not added again; namesakes within the list are, to be marked.
  function addNames(names) {
    const known = rows().map((row) => part(row, "name").value.trim().toLowerCase());
    while (rows().length && !named(rows().at(-1))) rows().at(-1).remove();
    for (const name of names) {
      const at = known.indexOf(name.toLowerCase());
      if (at < 0) addRow(name);
      else [known[at], part(rows()[at], "absent").checked] = [null, false];
    }
    dialog.close();
    changed();
    redraw(values(typed()), true);
  }

  addEventListener("click", (event) => {
    const button = event.target.closest("button");
    const { up, redraw: again, import: importing, names } = button?.dataset ?? {};
    if (up !== undefined) moveUp(button.closest("li"));
    else if (again !== undefined) redraw(values([...typed(), ["redraw", "1"]]));
    else if (importing !== undefined) openImport();
    else if (names) addNames(JSON.parse(names));
  });
  // Surnames and birth dates stay in the page no longer than needed.
  dialog.addEventListener("close", () => dialog.querySelector(".import").reset());

  form.addEventListener("input", ({ target }) => changed(target));
  // The server has the last word on what is the same name; this only keeps its marks current.
  form.addEventListener("change", ({ target }) => {
    if (target.name !== "name") return;
    const boxes = rows().filter(named).map((row) => part(row, "name"));
    const names = boxes.map((box) => box.value.trim().toLowerCase());
    boxes.forEach((box, at) => box.setAttribute("aria-invalid", names.indexOf(names[at]) !== names.lastIndexOf(names[at])));
    document.getElementById("namesakes").hidden = !form.querySelector("[aria-invalid=true]");
  });
  form.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text").trim();
    if (event.target.name !== "name" || !/[\n\t,;]/.test(text)) return;
    event.preventDefault();
    openImport(text);
  });
  // Enter goes to the next name; on an empty row it starts the game.
  form.addEventListener("keydown", (event) => {
    const row = event.target.closest("#roster > li");
    if (event.key !== "Enter" || event.target.name !== "name" || !named(row)) return;
    event.preventDefault();
    part(row.nextElementSibling, "name").focus();
  });
  form.addEventListener("submit", () => keep(null));

  // A reload, Back or another language brings back what was typed.
  let kept = null;
  try {
    kept = sessionStorage.getItem(storageKey);
  } catch {}
  tidy();
  if ("refused" in form.dataset) keep(typed());
  else if (kept) redraw(values(new URLSearchParams(kept)), true);
})();
