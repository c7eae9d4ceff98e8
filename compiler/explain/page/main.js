// Connects the controls, and shows what the address asks for.
/* global $, chosen, list, pageTitle, fillMenus, readAddress, writeAddress, fillSheet, onKey */
/* exported turnPage */

function turnPage(page) {
    list.turnTo(page);
    writeAddress(list.page, 'page');
    scrollTo(0, 0);
    if (list.views.length)
        list.views[0].node.focus({preventScroll: true});
}

// A change of view stays on the same cards. A change of filter starts from the first.
function onSetting({target}) {
    list.filter(target.name === 'view' ? list.page : 0);
    writeAddress(list.page, target.name);
    if (target.name !== 'view')
        scrollTo(0, 0);
}

function onChoice() {
    list.render();
    writeAddress(list.page);
}

function showAddress(keepsChosen) {
    list.filter(readAddress({keepsChosen}));
    writeAddress(list.page);
}

const on = (selector, type, listener) => $(selector).addEventListener(type, listener);

on('#settings', 'input', onSetting);
on('#settings', 'submit', event => event.preventDefault());
on('#more', 'click', ({target}) =>
    target.setAttribute('aria-expanded', target.getAttribute('aria-expanded') !== 'true'));
on('#choose-page', 'click', () => {
    list.views.forEach(view => chosen.add(view.card));
    onChoice();
});
on('#choose-none', 'click', () => {
    chosen.clear();
    onChoice();
});
on('#print', 'click', () => print());
on('main', 'change', ({target}) => target.matches('.choose input') && onChoice());
on('main', 'progress', () => list.renderToolbar());
on('#page', 'change', ({target}) => turnPage(target.value - 1));
on('#earlier', 'click', () => turnPage(list.page - 1));
on('#later', 'click', () => turnPage(list.page + 1));

addEventListener('keydown', onKey);
addEventListener('beforeprint', () => fillSheet(list.printed));

// Back undoes filters, but not choices. Only an address that the reader enters has no state.
addEventListener('popstate', ({state}) => showAddress(Boolean(state)));

document.title = $('h1').textContent = pageTitle();
fillMenus();
showAddress(false);
