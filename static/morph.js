// Brings the page in line with new HTML in place, so that focus, typing, scrolling and open folds survive.
"use strict";

const morph = (() => {
  const NAMING = ["id", "data-key", "data-field", "data-order", "data-slide"];

  // An element is known by what names it, or failing that by its first class.
  function identity(node) {
    const names = NAMING.map((name) => node.getAttribute(name)).join("");
    const value = node.nodeName === "BUTTON" ? node.value : "";
    return `${node.nodeName} ${value} ${names || (node.getAttribute("class") || "").split(" ")[0]}`;
  }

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
    if (node.nodeType !== Node.ELEMENT_NODE) {
      node.nodeValue = wanted.nodeValue;
      return;
    }
    for (const name of node.getAttributeNames()) {
      if (!wanted.hasAttribute(name) && name !== "open" && name !== "style") node.removeAttribute(name);
    }
    for (const name of wanted.getAttributeNames()) {
      const value = wanted.getAttribute(name);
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
      if (wanted.isEqualNode(next)) {
        next = next.nextSibling;
        continue;
      }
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
