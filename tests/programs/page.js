// Uses a page of matches as a person would, and leaves "passed", or what went wrong, as its title.
// The first match is the scholar's mate, missed, in a game whose tags are markup.
const press = key => dispatchEvent(new KeyboardEvent('keydown', {key}));
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const card = () => document.activeElement.closest('article') || all('article')[0];
const pieces = () => all('use', card()).length - 1;
const ply = () => card().querySelector('[aria-current=true]').textContent;
const count = () => document.querySelector('#count').textContent;

function expect(what, got, wanted) {
    if (got !== wanted)
        throw new Error(`${what}: ${got}, not ${wanted}`);
}

function enter(selector, value, event) {
    const field = document.querySelector(selector);
    field.value = value;
    field.dispatchEvent(new Event(event));
}

try {
    expect('count', count(), '1,275 matches');
    expect('cards', all('article').length, 24);
    expect('names', card().querySelector('h2').textContent, '<\/script><img src=x> – Mïra');
    expect('images', all('img').length, 0);
    expect('board', card().querySelector('use').getBBox().width > 8, true);
    expect('start', [pieces(), ply(), all('.arrow', card()).length].join(), '32,Start,1');
    press('ArrowRight');
    expect('after a key', [pieces(), ply()].join(), '31,Qxf7#');
    card().querySelector('.back').click();
    expect('after a button', [pieces(), ply()].join(), '32,Start');
    for (let i = 0; i < 25; i++)
        press('ArrowDown');
    expect('next page', [document.querySelector('#page').value, all('article').indexOf(card())].join(), '2,1');
    enter('#page', 999, 'change');
    expect('last page', all('article').length, 1275 % 24);
    enter('#search', 'mïra qxf7', 'input');
    expect('search', count(), '1 of 1,275 matches');
    enter('#played', 'true', 'change');
    expect('played', count(), '0 of 1,275 matches');
    press('ArrowRight');
    document.title = 'passed';
} catch (error) {
    document.title = error.message;
}
