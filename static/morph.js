// Brings the page in line with new HTML in place, so that focus, typing, scrolling and open folds survive.
"use strict";

const morph = (() => {
  const identity = (node) => {
    const { key, field, order, slide } = node.dataset;
    const value = node.nodeName === "BUTTON" ? node.value : "";
    return [node.nodeName, node.id, key, field, order, slide, value, key ? "" : node.classList[0]].join();
  };

  function counterpart(start, wanted) {
    if (wanted.nodeType !== Node.ELEMENT_NODE) return start && start.nodeType === wanted.nodeType ? start : null;
    const sought = identity(wanted);
    for (let node = start; node; node = node.nextSibling) {
      if (node.nodeType === Node.ELEMENT_NODE && identity(node) === sought) return node;
      // What is skipped gets removed, and the element in use must not be.
      if (node.contains(document.activeElement)) break;
    }
    return null;
  }

  function update(node, wanted) {
    if (node.isEqualNode(wanted)) return;
    if (node.nodeType !== Node.ELEMENT_NODE) {
      node.nodeValue = wanted.nodeValue;
      return;
    }
    for (const name of node.getAttributeNames()) {
      if (!wanted.hasAttribute(name) && name !== "open" && name !== "style") node.removeAttribute(name);
    }
    for (const { name, value } of wanted.attributes) {
      if (name !== "open" && node.getAttribute(name) !== value) node.setAttribute(name, value);
    }
    children(node, wanted);
  }

  function children(parent, wantedParent) {
    let next = parent.firstChild;
    const removeUpTo = (stop) => {
      while (next !== stop) {
        const gone = next;
        next = next.nextSibling;
        gone.remove();
      }
    };
    for (const wanted of [...wantedParent.childNodes]) {
      const node = counterpart(next, wanted);
      if (node) {
        removeUpTo(node);
        update(node, wanted);
        next = node.nextSibling;
      } else {
        parent.insertBefore(wanted, next);
      }
    }
    removeUpTo(null);
  }

  return children;
})();
