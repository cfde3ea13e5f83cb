// Draws the standings that the link carries, as gm/standalone/standings.py wrote them. Any phone must run it: ES5.
(function () {
  "use strict";
  function byId(id) {
    return document.getElementById(id);
  }

  function lines() {
    try {
      var bytes = atob(location.hash.slice(1).replace(/-/g, "+").replace(/_/g, "/"));
      return decodeURIComponent(escape(bytes)).split("\n").map(function (line) {
        return line.split("\t");
      });
    } catch (unreadable) {
      return [[]];
    }
  }

  var rows = lines();
  var head = rows.shift();
  // The count of rows ends the link, so one that was cut short is never taken for the whole.
  var whole = head[0] === "1" && String(rows.pop()) === "=" + rows.length;
  addEventListener("hashchange", function () {
    location.reload();
  });
  byId("standings").hidden = !whole;
  byId("unreadable").hidden = whole;
  // An installed app has no Back button.
  byId("exit").hidden = !(navigator.standalone || matchMedia("(display-mode: standalone)").matches);
  if (!whole) return;

  var note = byId("taken").getAttribute("data-" + head[1]);
  var when = new Date(head[2] * 60000).toLocaleString(note ? head[1] : [], { day: "numeric", month: "long", year: "numeric", hour: "numeric", minute: "2-digit" });
  if (note) document.documentElement.lang = head[1];
  byId("taken").textContent = (note || "{}").replace("{}", when);
  byId("game").textContent = head[3];
  byId("heading").textContent = head[4];
  byId("more").textContent = head[5];
  rows.forEach(function (cells, index) {
    if (cells[2][0] === "#") cells[2] = rows[index - 1][2].replace(/[0-9]+/, cells[2].slice(1));
    var row = byId("rows").insertRow();
    cells.forEach(function (text, column) {
      row.appendChild(document.createElement(column === 1 ? "th" : "td")).textContent = text || "–";
    });
  });
})();
