// Shorthands for the DOM. Text from the data is only ever set as textContent or as the value of an
// attribute, and so is never read as markup.
/* exported $, addElement, addButton, announce */

const $ = (selector, within = document) => within.querySelector(selector);

function addElement(parent, name, attributes = {}, text = '') {
    const isDrawn = name === 'svg' || parent instanceof SVGElement;
    const node = isDrawn ? document.createElementNS($('#shapes').namespaceURI, name)
                         : document.createElement(name);
    for (const [key, value] of Object.entries(attributes))
        node.setAttribute(key, value);
    node.textContent = text;
    return parent.appendChild(node);
}

function addButton(parent, text, onClick, attributes = {}) {
    const button = addElement(parent, 'button', attributes, text);
    button.addEventListener('click', onClick);
    return button;
}

// Tells a screen reader of a change that others can see.
function announce(text) {
    $('#announcement').textContent = text;
}
