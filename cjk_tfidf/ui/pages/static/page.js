"use strict";

// What every script shares. Users' text only ever enters a page as text nodes.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const isShown = (part) => part.getClientRects().length > 0;
const wording = JSON.parse(document.body.dataset.wording);

function say(key, values = {}) {
  const [usual, singular] = wording[key];
  return (values.count === 1 ? singular : usual).replace(/\{(\w+)[^}]*\}/g, (_, name) => values[name].toLocaleString("en"));
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// The listener is on the document, so it also serves parts that come later.
function on(type, selector, act) {
  document.addEventListener(type, (event) => {
    const part = event.target.closest?.(selector);
    if (part) act(part, event);
  });
}

const press = (part) => part?.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
