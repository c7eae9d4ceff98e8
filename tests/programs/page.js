// Uses pages of matches as a coach and a pupil would, and prints a line for each check.
// tests/long/page.t writes the pages.
'use strict';

const {deepStrictEqual: equal, match, ok} = require('assert');
const {execFileSync} = require('child_process');
const {Chromium} = require('./chromium');

let tab;

const card = (number, part = '') => `article:nth-child(${number}) ${part}`;

// The texts of the elements that can be seen.
const texts = selector => tab.run(selector => [...document.querySelectorAll(selector)]
    .filter(node => node.getClientRects().length)
    .map(node => (node.innerText || node.textContent).replace(/\s+/g, ' ').trim()), selector);
const text = async selector => (await texts(selector)).join(' ');
const count = async selector => (await texts(selector)).length;
const attribute = (selector, name) =>
    tab.run((selector, name) => document.querySelector(selector).getAttribute(name), selector, name);
const hash = () => tab.run(() => location.hash);
const box = selector => tab.run(selector => document.querySelector(selector).getBoundingClientRect().toJSON(),
                                selector);

// A native menu is outside the page, so its choice is made from a script.
const choose = (name, value) => tab.run((name, value) => {
    const menu = document.querySelector(`[name=${name}]`);
    menu.value = value;
    menu.dispatchEvent(new Event('input', {bubbles: true}));
}, name, value);

async function search(query) {
    await tab.run(() => document.querySelector('[name=search]').select());
    await tab.send('Input.insertText', {text: query});
    return (await texts('article h2')).map(title => parseInt(title));
}

async function waitFor(selector, pattern) {
    for (let tries = 0; !pattern.test(await text(selector)); tries++) {
        ok(tries < 400, `${selector} never says ${pattern}`);
        await new Promise(done => setTimeout(done, 50));
    }
}

// A square of a chess board, which has margins of 0.45 squares, for Chromium.pointIn.
function square(number, name, isTurned = false) {
    const share = index => (0.95 + (isTurned ? 7 - index : index)) / 8.9;
    return [card(number, '.board'), share(name.charCodeAt(0) - 97), share(8 - name[1])];
}

const markedSquares = number => tab.run(selector => [...document.querySelectorAll(selector)].map(mark => {
    const index = name => Math.floor(mark.getAttribute(name) - 0.45);
    return 'abcdefgh'[index('x')] + (8 - index('y'));
}).sort(), card(number, '.key'));

// The text of each page of Letter paper.
async function printedPages() {
    const {data} = await tab.send('Page.printToPDF');
    return execFileSync('pdftotext', ['-layout', '-', '-'], {input: Buffer.from(data, 'base64')})
        .toString().replace(/[^\S\f]+/g, ' ').split('\f').slice(0, -1);
}

const checks = {
    async 'text from the input stays text'() {
        await tab.open('club.html');
        equal(await text(card(1, 'h2')), '1. </script><img src=x> – Mïra');
        equal(await tab.run(() => document.images.length), 0);
    },

    async 'cards have plain names and move numbers'() {
        equal(await text('h1'), 'Mate in 1, fork in chess');
        equal(await text(card(1, '.answer')), 'Mate in 1 Missed: the game went 4. Qh3.');
        equal(await text(card(2, '.moves')), '2… Qh4#');
        equal(await text(card(3, '.task')), 'White to move and win material within 2 moves.');
        match(await text(card(3, '.moves')), /^30\. Nc7\+ K.. 31\. Nxa8$/);
        match(await attribute(card(3, '.board'), 'aria-label'), /^White: king on e1, pawn on h2, knight on d5/);
    },

    async 'the pieces of a tactic are marked, and followed'() {
        equal(await markedSquares(3), ['a8', 'd5', 'e8']);
        await tab.click(card(3, '.forward'));
        equal(await markedSquares(3), ['a8', 'c7', 'e8']);
        equal(await markedSquares(1), ['e8', 'f7', 'h5']);
    },

    async 'links are to web addresses only, and follow the position'() {
        equal(await count(card(1, 'a')), 0);
        equal(await attribute(card(2, '.game'), 'href'), 'https://lichess.org/abcd1234#3');
        await tab.click(card(2, '.forward'));
        equal(await attribute(card(2, '.analysis'), 'href'),
              'https://lichess.org/analysis/rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR_w_KQkq_-_1_3');
        equal(await texts(card(3, 'a')), ['Game on www.chess.com', 'Analyse']);
        equal(await texts(card(4, 'a')), ['Game on club.example']);
    },

    async 'the position that is shown is copied'() {
        await tab.click(card(3, '.copy'));
        await waitFor('#announcement', /Copied/);
        await tab.click('[name=search]');
        await tab.send('Input.dispatchKeyEvent', {type: 'keyDown', commands: ['paste']});
        equal(await tab.run(() => document.activeElement.value), 'r3k3/2N5/8/8/8/8/7P/4K3 b - - 1 30');
    },

    async 'a search finds whole words'() {
        equal(await search('mate'), [1, 2, 4, 5]);
        equal(await search('material'), [3]);
        equal(await search('mater'), []);
        equal(await search('mater*'), [3]);
        equal(await search('MIRA qxf7#'), [1]);
    },

    async 'filters outlast Back and reload'() {
        await tab.open('club.html');
        await choose('player', 'Ann');
        equal(await text('#count'), '3 of 5 matches');
        await choose('outcome', 'missed');
        await choose('concept', 'fork');
        await tab.press('/', ...'club');
        await tab.reload();
        equal(await hash(), '#search=club&concept=fork&player=Ann&outcome=missed');
        equal(await texts('article h2'), ['3. Ann – Bob']);
        await tab.back();
        await tab.back();
        equal([await hash(), await text('#count')], ['#player=Ann&outcome=missed', '2 of 5 matches']);
        await tab.open('club.html', '#concept=none&page=x&view=other&chosen=0.2-1.4-999999999999');
        equal([await hash(), await text('#count')], ['#chosen=4-5', '5 matches']);
    },

    async 'choices outlast Back, and are printed with the answers last'() {
        await tab.open('club.html');
        await choose('player', 'Ann');
        await tab.click(card(2, '.choose'));
        await tab.back();
        await tab.click(card(2, '.choose'));
        await tab.click('[name=only]');
        equal([await hash(), await text('#print')], ['#only=chosen&chosen=2-3', 'Print 2 chosen']);
        const pages = await printedPages();
        equal(pages.length, 2);
        equal(pages[0].match(/\d\. \w+ to move/g).sort(), ['1. Black to move', '2. White to move']);
        ok(!/Qh4|Nc7|fork/i.test(pages[0]));
        match(pages[1], /Answers 1\. 2… Qh4# Mate in 1.* 2\. 30\. Nc7\+ .* Fork/);
    },

    async 'an exercise hides its answer until it is asked for'() {
        await tab.open('club.html');
        await tab.click('#views label:last-child');
        await tab.click(card(1, 'h2'));
        await tab.press('ArrowRight');
        ok(!/Qxf7|Qh4|Nc7|Fork|Missed|Game on/.test(await text('main')));
        equal(await count('main .arrow, main .key'), 0);
        await tab.click(card(1, '.hint'));
        equal(await text(card(1, '.feedback')), 'Mate in 1. Use the queen on h5.');
        await tab.click(card(1, '.reveal'));
        equal([await text(card(1, '.moves')), await count('main .arrow')], ['4. Qxf7#', 1]);
        equal(await text('#count'), '5 exercises');
    },

    async 'a pupil clicks, drags and types, with the solver at the bottom'() {
        await tab.click(...square(2, 'd8', true));
        await tab.click(...square(2, 'g5', true));
        match(await text(card(2, '.feedback')), /^Qg5 is not/);
        await tab.drag(await tab.pointIn(...square(2, 'd8', true)), await tab.pointIn(...square(2, 'h4', true)));
        equal(await text(card(2, '.feedback')), 'Qh4# is right. Solved!');
        await tab.click(card(3, '.attempt input'));
        await tab.press(...'d5c7', 'Enter');
        await waitFor(card(3, '.feedback'), /reply/);
        ok(!/Nxa8/.test(await text(card(3))));
        await tab.press(...'na8', 'Enter');
        equal([await text(card(3, '.feedback')), await text('#count')],
              ['Nxa8 is right. Solved!', '5 exercises · 2 solved']);
    },

    async 'any mate is right, and a promotion is asked for'() {
        for (const move of ['Ra8', 'Rb8']) {
            await tab.click(card(4, '.attempt input'));
            await tab.press(...move, 'Enter');
            match(await text(card(4, '.feedback')), /Solved/);
            await tab.click(card(4, '.again'));
        }
        await tab.click(...square(5, 'f7'));
        await tab.click(...square(5, 'f8'));
        const choices = await texts(card(5, '.feedback button'));
        equal([...choices].sort(), ['f8=B', 'f8=N+', 'f8=Q', 'f8=R']);
        await tab.click(card(5, `.feedback button:nth-child(${choices.indexOf('f8=N+') + 1})`));
        match(await text(card(5, '.feedback')), /Solved/);
    },

    async 'a second way to start the tactic is right'() {
        await tab.open('two_forks.html', '#view=exercises');
        const feedback = [];
        for (const move of ['Nbc7+', 'Ndc7+', 'Kd2']) {
            await tab.click('.attempt input');
            await tab.press(...move, 'Enter');
            feedback.push(await text('.feedback'));
            await tab.reload();
        }
        equal(feedback.map(each => /is right|works too|is not/.exec(each)[0]).sort(),
              ['is not', 'is right', 'works too']);
    },

    async 'an exercise starts after the loser has moved, and a chain is drawn hop by hop'() {
        await tab.open('checkers.html', '#view=exercises');
        equal(await text('.task'), 'White to move and win in 1 move.');
        await tab.click('.reveal');
        equal([await count('main .arrow'), await count('main .cross')], [2, 2]);
        equal(await text('.answer span'), 'The game went 1. 10-14 too.');
    },

    async 'a piece is dropped from the hand'() {
        await tab.open('crazyhouse.html', '#view=exercises');
        equal(await texts('main .count'), ['2']);
        await tab.click(card(1, '.board'), 4.45 / 8.9 + 1 / 8.9, 10.45 / 11);
        await tab.click(card(1, '.board'), 0.95 / 8.9, 2 / 11);
        match(await text('.feedback'), /^R@a8# .* Solved/);
    },

    async 'puzzles are filtered by whether their themes agree'() {
        await tab.open('puzzles.html', '#themes=agree');
        equal(await texts('article h2'), ['1. Puzzle one']);
        await choose('themes', 'differ');
        equal(await texts('article h2'), ['2. Puzzle two']);
    },

    async 'concepts with the same line make one exercise'() {
        await tab.open('same_line.html');
        equal(await text('#count'), '3 matches');
        await tab.click('#views label:last-child');
        equal([await text('#count'), await text('h2')], ['1 exercise', '2. Game 1']);
    },

    async 'arrow keys act on the card in view, among thousands'() {
        await tab.resize(400, 700);
        await tab.open('many.html');
        equal([await text('#count'), await count('article')], ['3,000 matches', 24]);
        await tab.click(card(1, 'h2'));
        await tab.pointIn(card(23, '.board'));
        await tab.press('ArrowRight');
        equal([await count('[aria-current=true]'), await text(card(23, '[aria-current=true]'))], [1, '2… Qh4#']);
        await tab.press('ArrowDown', 'ArrowDown');
        equal([await hash(), await text('article:focus h2')], ['#page=2', '25. Game 25']);
        await tab.press('ArrowUp');
        equal(await text('article:focus h2'), '24. Game 24');
        equal((await printedPages()).map(page => page.trim().split(' ')[0]),
              [...Array(4).fill('Exercises'), 'Answers']);
        equal(await search('game 2999'), [2999]);
    },

    async 'boards and buttons fit a phone, also sideways'() {
        for (const [width, height] of [[320, 568], [740, 360]]) {
            await tab.resize(width, height, true);
            await tab.open('club.html', '#view=exercises');
            await tab.click('#more');
            equal(await tab.run(() => document.documentElement.scrollWidth), width);
            const [whole, board] = [await box(card(1)), await box(card(1, '.board'))];
            ok(whole.height <= height && board.width >= 0.85 * Math.min(width, height));
            ok((await box('.hint')).height >= 44 && (await box('[name=player]')).height >= 44);
            await tab.tap(...square(1, 'h5'));
            await tab.tap(...square(1, 'f7'));
            match(await text(card(1, '.feedback')), /Solved/);
        }
    },

    async 'a page with no match says so'() {
        await tab.open('empty.html');
        await tab.press('ArrowRight', 'ArrowDown');
        equal(await text('#count'), '0 matches');
    },

    async 'no page had an error, or used the network'() {
        equal(tab.problems, []);
    },
};

async function main() {
    tab = await Chromium.start();
    await tab.resize(1280, 900);
    for (const [name, check] of Object.entries(checks))
        console.log(await check().then(() => `ok: ${name}`, error => `FAILED: ${name}\n${error.stack}`));
    await tab.close();
}

main();
