// The first visit's download, and the wait while Python starts. Any browser must parse this, so it is ES5.
(function () {
  "use strict";
  var workers = navigator.serviceWorker;

  function show(state) {
    var lines = document.querySelectorAll("p[class]");
    for (var i = 0; i < lines.length; i++) {
      lines[i].hidden = lines[i].className !== state || lines[i].lang !== document.documentElement.lang;
    }
    document.querySelector("progress").hidden = state !== "downloading" && state !== "starting";
  }

  function open() {
    show("starting");
    document.querySelector("progress").removeAttribute("value");
    fetch(new URL("worker-status", workers.controller.scriptURL)).then(function (response) {
      if (response.ok) return location.reload();
      show("failed");
      return response.text().then(function (cause) {
        document.querySelector("code").textContent = cause.trim().split("\n").pop();
      });
    }, show.bind(null, "failed"));
  }

  function download() {
    var modules = false;
    var tooOld = false;
    function stopped() {
      show(modules && !tooOld ? "interrupted" : "old");
    }
    show("downloading");
    new BroadcastChannel(new URL(".", location).href).onmessage = function (event) {
      if (event.data.progress) document.querySelector("progress").value = event.data.progress;
      tooOld = event.data.tooOld;
      if (tooOld) stopped();
    };
    workers.addEventListener("controllerchange", open);
    // Only a browser that has module workers asks for the type.
    var options = { get type() { modules = true; return "module"; } };
    workers.register("worker.js", options).then(function (registration) {
      // A forced reload goes round the worker; an ordinary one does not.
      if (registration.active) return location.reload();
      var worker = registration.installing || registration.waiting;
      if (!worker) return stopped();
      worker.onstatechange = function () {
        if (worker.state === "redundant") stopped();
      };
    }, stopped);
  }

  addEventListener("click", function (event) {
    if (event.target.nodeName === "BUTTON") location.reload();
  });

  var wishes = [].concat(navigator.languages || navigator.language);
  try {
    wishes.unshift(localStorage.getItem("language"));
  } catch (refused) {}
  wishes.some(function (wish) {
    var line = /^[a-z]+/.test(wish || "") && document.querySelector("p[lang=" + /^[a-z]+/.exec(wish)[0] + "]");
    return line && (document.documentElement.lang = line.lang);
  });

  if (window.isSecureContext === false) show("insecure");
  else if (!workers || !window.DecompressionStream || !window.WebAssembly || !WebAssembly.Tag) show("old");
  // This page also stands in for any other while Python starts.
  else if (workers.controller) open();
  else download();
})();
