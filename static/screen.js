// The TV: everything is scaled to fit without scrolling, and scores count up.
"use strict";

(() => {
  const COUNT_MS = 900;
  const scores = new Map();

  function fit() {
    for (const box of live.all("[data-fit]")) {
      let [fits, overflows] = [0.2, Number(box.dataset.fit) || 1.6];
      for (let attempt = 0; attempt < 8; attempt++) {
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
      // Read once: a score that is still counting up does not show its value.
      if (!score.dataset.to) score.dataset.to = score.textContent;
      const [player, final] = [score.dataset.count, score.dataset.to];
      const to = Number(final.replace("−", "-"));
      // A child is not listed until they have scored.
      const from = scores.has(player) ? scores.get(player) : to - Number(score.dataset.gain || 0);
      scores.set(player, to);
      if (from === to || live.calm.matches) continue;
      const frame = () => {
        if (scores.get(player) !== to) return;
        const done = Math.min((performance.now() - start) / COUNT_MS, 1);
        score.textContent = done < 1 ? Math.round(from + (to - from) * done) : final;
        if (done < 1) requestAnimationFrame(frame);
      };
      frame();
    }
  }

  function draw() {
    fit();
    countUp();
  }

  // Old TVs cannot parse idiomorph. A part that has not changed is left alone, so its reveal does not start again.
  const drawn = [...live.root.children].map((part) => part.outerHTML);
  live.draw = (html) => {
    [...live.parse(html).children].forEach((part, index) => {
      if (drawn[index] === part.outerHTML) return;
      drawn[index] = part.outerHTML;
      live.root.replaceChild(part, live.root.children[index]);
    });
  };
  live.root.addEventListener("drawn", draw);
  addEventListener("resize", fit);
  live.allowSound();
  live.keepAwake();
  draw();
})();
