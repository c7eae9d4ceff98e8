// The keyboard. The arrow keys act on the card in view, wherever the reader has scrolled to.
/* global $, list, settings, turnPage */
/* exported onKey */

// How much of a card's board is on the screen and not under the toolbar, from 0 to 1.
function visibleShare(view) {
    const {top, bottom, height} = view.board.svg.getBoundingClientRect();
    const ceiling = Math.max(0, $('#toolbar').getBoundingClientRect().bottom);
    return Math.max(0, Math.min(bottom, innerHeight) - Math.max(top, ceiling)) / height;
}

const hasFocus = view => view.node.contains(document.activeElement);

// The card with the focus, unless it has been scrolled away; or else the first that shows most.
function viewInSight() {
    const shares = list.views.map(visibleShare), most = Math.max(...shares);
    return list.views.find((view, i) => hasFocus(view) && shares[i] >= most / 2) ||
           list.views.find((_, i) => shares[i] >= most - 0.01);
}

function goToView(view) {
    view.focus();
    view.node.scrollIntoView({block: 'nearest'});
}

function stepInSight(plies) {
    const view = viewInSight();
    if (!hasFocus(view))
        view.node.focus({preventScroll: true});
    view.stepBy(plies);
}

// The first press only picks the card in view. Past the end of a page, the page turns.
function goToNeighbour(offset) {
    const view = viewInSight();
    const next = hasFocus(view) ? list.views[list.views.indexOf(view) + offset] : view;
    const page = list.page + offset;
    if (next) {
        goToView(next);
    } else if (page >= 0 && page <= list.lastPage) {
        turnPage(page);
        goToView(list.views[offset > 0 ? 0 : list.views.length - 1]);
    }
}

const KEYS = {
    ArrowLeft: () => stepInSight(-1),
    ArrowRight: () => stepInSight(1),
    ArrowUp: () => goToNeighbour(-1),
    ArrowDown: () => goToNeighbour(1),
    '/': () => settings.search.focus(),
};

// A field keeps the keys that it has a use for. The search and a pupil's move have none for ↓ and ↑.
function belongsToField({target, key}) {
    const isLine = target.matches('[type=search], .attempt input');
    return isLine ? key !== 'ArrowDown' && key !== 'ArrowUp'
                  : target.matches('select, input:not([type=checkbox])');
}

function onKey(event) {
    const isModified = event.altKey || event.ctrlKey || event.metaKey || event.isComposing;
    if (!KEYS[event.key] || isModified || belongsToField(event) || (event.key !== '/' && !list.views.length))
        return;
    event.preventDefault();
    KEYS[event.key]();
}
