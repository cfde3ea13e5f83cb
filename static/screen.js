// The TV: everything is scaled to fit without scrolling, and scores count up.
"use strict";

(() => {
  const COUNT_MS = 900;
  const scores = new Map();

  function fit() {
    for (const box of live.all("[data-fit]")) {
      let [fits, overflows] = [0.2, 1.6];
      for (let attempt = 0; attempt < 7; attempt++) {
        const scale = (fits + overflows) / 2;
        box.style.fontSize = `${scale}em`;
        if (box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth) overflows = scale;
        else fits = scale;
      }
      box.style.fontSize = `${fits}em`;
    }
  }

  function countUp() {
    const start = performance.now();
    for (const score of live.all("[data-count]")) {
      const [player, to] = [score.dataset.count, Number(score.textContent)];
      const from = scores.get(player) ?? to;
      scores.set(player, to);
      if (from === to || live.calm.matches) continue;
      const frame = () => {
        if (scores.get(player) !== to) return;
        const done = Math.min((performance.now() - start) / COUNT_MS, 1);
        score.textContent = Math.round(from + (to - from) * done);
        if (done < 1) requestAnimationFrame(frame);
      };
      frame();
    }
  }

  function draw() {
    fit();
    countUp();
  }

  // Nothing here has focus or typing to keep, and old TVs cannot parse idiomorph.
  live.draw = (content) => {
    live.root.textContent = "";
    live.root.appendChild(content);
  };
  live.root.addEventListener("drawn", draw);
  addEventListener("resize", fit);
  live.allowSound();
  live.keepAwake();
  draw();
})();
