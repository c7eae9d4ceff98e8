// Finds cards by whole words, so that "mate" does not find "material". Case and accents are ignored.
/* global plainName, titleOf, taskOf */
/* exported searchFor */

// Chinese and Japanese names have no spaces, so each of their characters counts as a word.
function wordsOf(text) {
    const folded = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
    return folded.replace(/\p{sc=Han}/gu, ' $& ').match(/[\p{L}\p{N}]+\*?/gu) || [];
}

// A card's words, each between spaces.
function indexOf({match, proof}) {
    const {puzzle = {}, tags = {}} = match;
    const names = [proof.concept, ...(puzzle.themes || '').split(/\s+/)];
    const texts = [titleOf(match), match.file, ...Object.values(tags), match.position, taskOf(proof),
                   ...names, ...names.map(plainName), ...proof.frames.map(frame => frame.move)];
    return ` ${wordsOf(texts.join(' ').replace(/\*/g, ' ')).join(' ')} `;
}

// Gives a test for the cards that have all the words. `carl*` stands for any that starts so.
function searchFor(query) {
    const wanted = wordsOf(query).map(word => word.endsWith('*') ? ` ${word.slice(0, -1)}` : ` ${word} `);
    return card => wanted.every(word => {
        card.index = card.index || indexOf(card);
        return card.index.includes(word);
    });
}
