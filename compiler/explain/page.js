// Draws one page of cards at a time, with a card for each concept that a match has. Text from the
// data is only ever set as textContent or as an attribute's value.
'use strict';

const PAGE_SIZE = 24;
const $ = selector => document.querySelector(selector);
const [game, ...matches] = JSON.parse($('#data').textContent).slice(0, -1);
const cards = matches.flatMap(match => match.proofs.map(proof => ({match, proof, step: 0})));
let shown = cards, current = 0;

function addElement(parent, name, attributes = {}, text = '') {
    const drawn = name === 'svg' || parent instanceof SVGElement;
    const node = drawn ? document.createElementNS($('#shapes').namespaceURI, name)
                       : document.createElement(name);
    for (const [key, value] of Object.entries(attributes))
        node.setAttribute(key, value);
    node.textContent = text;
    return parent.appendChild(node);
}

const capitalized = text => text[0].toUpperCase() + text.slice(1);
const known = text => text && !/^[?.]*$/.test(text);

function titleOf({puzzle, tags = {}, file, line, game: number}) {
    if (puzzle)
        return `Puzzle ${puzzle.id || number}`;
    if (known(tags.White) || known(tags.Black))
        return `${tags.White || '?'} – ${tags.Black || '?'}`;
    return number ? `Game ${number}` : `${file}:${line}`;
}

function subtitleOf({puzzle = {}, tags = {}, file, line, ply}) {
    return [puzzle.themes, tags.Event, tags.Date, ply === undefined ? '' : `ply ${ply}`,
            `${file}:${line}`].filter(known).join(' · ');
}

function drawBoard(svg, frame) {
    svg.replaceChildren();
    addElement(svg, 'use', {href: '#board'});
    game.centres.forEach(([x, y], square) => {
        if (frame.board[square] !== '.')
            addElement(svg, 'use',
                       {href: `#p${frame.board.charCodeAt(square) - game.firstCode}`, x, y});
    });
    for (const [kind, x, y, ...to] of frame.strokes)
        if (to.length)
            addElement(svg, 'path', {class: `arrow ${kind}`, d: `M${x} ${y}L${to.join(' ')}`});
        else
            addElement(svg, 'circle', {class: `ring ${kind}`, cx: x, cy: y, r: 0.4});
}

function stepTo(card, step) {
    const {frames} = card.proof;
    card.step = Math.max(0, Math.min(step, frames.length - 1));
    drawBoard(card.node.querySelector('svg'), frames[card.step]);
    card.node.querySelectorAll('.ply').forEach(
        (button, i) => button.setAttribute('aria-current', i === card.step));
}

function addClaim(node, {match, proof}) {
    const claim = proof.claim ? `: ${proof.claim}` : '';
    const text = addElement(node, 'p');
    addElement(text, 'b', {}, proof.concept);
    text.append(`${claim}. ${capitalized(game.sides[match.side])} to move`);
    text.append(proof.first_move ? `: ${proof.first_move}` : '');
    if (proof.played)
        addElement(text, 'span', {class: 'played'}, ', played');
    else if (proof.played === false)
        text.append(', not played', match.next_move ? ` (${match.next_move} was)` : '');
    text.append('.');
}

function addLine(node, card) {
    const line = addElement(node, 'div', {class: 'line'});
    const add = (text, attributes, step) =>
        addElement(line, 'button', attributes, text)
            .addEventListener('click', () => stepTo(card, step()));
    add('‹', {class: 'back', 'aria-label': 'Back'}, () => card.step - 1);
    add('›', {class: 'forward', 'aria-label': 'Forward'}, () => card.step + 1);
    card.proof.frames.forEach((frame, i) => add(frame.move || 'Start', {class: 'ply'}, () => i));
}

function addCard(card, index) {
    const {match} = card;
    const node = card.node = addElement($('main'), 'article', {tabindex: 0});
    node.addEventListener('focusin', () => { current = index; });
    addElement(node, 'h2', {title: titleOf(match)}, titleOf(match));
    addElement(node, 'p', {class: 'where', title: subtitleOf(match)}, subtitleOf(match));
    addElement(node, 'svg',
               {viewBox: `0 0 ${game.size.join(' ')}`, role: 'img', 'aria-label': match.position});
    addLine(node, card);
    addClaim(node, card);
    addElement(node, 'p', {class: 'position'}, match.position);
    stepTo(card, card.step);
}

const pageOf = index => Math.floor(index / PAGE_SIZE);
const lastPage = () => pageOf(Math.max(shown.length - 1, 0));

function showPage(wanted) {
    const page = Math.max(0, Math.min(Math.floor(wanted) || 0, lastPage()));
    current = page * PAGE_SIZE;
    $('main').replaceChildren();
    shown.slice(current, current + PAGE_SIZE).forEach((card, i) => addCard(card, current + i));
    const part = shown.length < cards.length ? `${shown.length.toLocaleString('en')} of ` : '';
    $('#count').textContent =
        `${part}${cards.length.toLocaleString('en')} ${cards.length === 1 ? 'match' : 'matches'}`;
    $('#page').value = page + 1;
    $('#pages').textContent = `of ${lastPage() + 1}`;
    $('#earlier').disabled = page === 0;
    $('#later').disabled = page === lastPage();
    scrollTo(0, 0);
}

function goTo(index) {
    if (!shown[index])
        return;
    if (pageOf(index) !== pageOf(current))
        showPage(pageOf(index));
    current = index;
    shown[index].node.focus({preventScroll: true});
    shown[index].node.scrollIntoView({block: 'nearest'});
}

function searchTextOf({match, proof}) {
    return [titleOf(match), subtitleOf(match), ...Object.values(match.tags || {}), match.position,
            proof.concept, proof.claim, proof.first_move].join(' ').toLowerCase();
}

function filter() {
    const words = $('#search').value.toLowerCase().split(/\s+/), played = $('#played').value;
    shown = cards.filter(card =>
        (!played || String(card.proof.played) === played) &&
        words.every(word => (card.words ??= searchTextOf(card)).includes(word)));
    showPage(0);
}

function stepBy(plies) {
    goTo(current);
    if (shown[current])
        stepTo(shown[current], shown[current].step + plies);
}

const keys = {
    ArrowLeft: () => stepBy(-1),
    ArrowRight: () => stepBy(1),
    ArrowUp: () => goTo(current - 1),
    ArrowDown: () => goTo(document.activeElement.closest('article') ? current + 1 : current),
    '/': () => $('#search').focus(),
};

addEventListener('keydown', event => {
    const typing = document.activeElement.matches('input, select');
    if (typing || !keys[event.key] || event.altKey || event.ctrlKey || event.metaKey)
        return;
    event.preventDefault();
    keys[event.key]();
});
$('#search').addEventListener('input', filter);
$('#played').addEventListener('change', filter);
$('#page').addEventListener('change', () => showPage($('#page').value - 1));
$('#earlier').addEventListener('click', () => showPage(pageOf(current) - 1));
$('#later').addEventListener('click', () => showPage(pageOf(current) + 1));
$('h1').textContent = document.title;
filter();
