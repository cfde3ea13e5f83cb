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

  // As the host's 404.html, this page is at any depth under Meneur's folder.
  function findHome(folder) {
    return fetch(new URL("meneur.webmanifest", folder)).then(function (response) {
      return response.json();
    }).then(function () {
      return folder.href;
    }, function (error) {
      if (folder.pathname === "/") throw error;
      return findHome(new URL("..", folder));
    });
  }

  function download(home) {
    var modules = false;
    var tooOld = false;
    function stopped() {
      show(modules && !tooOld ? "interrupted" : "old");
    }
    new BroadcastChannel(home).onmessage = function (event) {
      if (event.data.progress) document.querySelector("progress").value = event.data.progress;
      tooOld = event.data.tooOld;
      if (tooOld) stopped();
    };
    workers.addEventListener("controllerchange", open);
    // Only a browser that has module workers asks for the type.
    var options = { get type() { modules = true; return "module"; } };
    workers.register(home + "worker.js", options).then(function (registration) {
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
    if (event.target.name === "retry") location.reload();
    if (event.target.name === "home") location.assign(new URL(".", workers.controller.scriptURL));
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
  // The worker has written the cause of a failure.
  else if (document.querySelector("code").textContent) show("failed");
  // This page also stands in for any other while Python starts.
  else if (workers.controller) open();
  else {
    show("downloading");
    findHome(new URL(".", location)).then(download, show.bind(null, "interrupted"));
  }
})();
