// Keeps the view, the filters, the page and the chosen cards in the address, so that Back, reload
// and bookmarks hold them: #view=exercises&outcome=missed&page=2&chosen=1-6.9
/* global $, cards, chosen, settings */
/* exported writeAddress, readAddress */

function chosenAsText() {
    const ranges = [];
    for (const {number} of cards.filter(card => chosen.has(card))) {
        const last = ranges[ranges.length - 1];
        if (last && last.to === number - 1)
            last.to = number;
        else
            ranges.push({from: number, to: number});
    }
    return ranges.map(({from, to}) => from === to ? from : `${from}-${to}`).join('.');
}

function chooseFromText(text) {
    chosen.clear();
    for (const range of text.split('.').filter(part => /^[1-9]\d*(-\d+)?$/.test(part))) {
        const [from, to = from] = range.split('-').map(Number);
        cards.slice(from - 1, to).forEach(card => chosen.add(card));
    }
}

// `cause` names the control that changed. Each change is a step for Back, except that a search is
// one step however many keys it takes. With no cause the current step is amended.
function writeAddress(page, cause) {
    const values = [...new FormData($('#settings')), ['page', page && page + 1], ['chosen', chosenAsText()]];
    const address = `#${new URLSearchParams(values.filter(([, value]) => value))}`;
    const previous = history.state || {};
    if (cause && !(cause === 'search' && previous.cause === cause))
        history.pushState({cause}, '', address);
    else
        history.replaceState(previous, '', address);
}

// Sets the toolbar from the address, and gives the page. A value that no control offers is ignored.
function readAddress({keepsChosen}) {
    const values = new URLSearchParams(location.hash.slice(1));
    $('#settings').reset();
    for (const control of [...settings].filter(each => each.name && values.has(each.name))) {
        const value = values.get(control.name);
        if (control.matches('[type=radio], [type=checkbox]'))
            control.checked = control.value === value || (control.type === 'radio' && control.checked);
        else if (!control.options || [...control.options].some(option => option.value === value))
            control.value = value;
    }
    if (!keepsChosen)
        chooseFromText(values.get('chosen') || '');
    return values.get('page') - 1;
}
