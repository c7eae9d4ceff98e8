// The toolbar's menus, which list the values that occur, and the cards that pass them.
/* global $, addElement, game, cards, chosen, OUTCOMES, plainName, searchFor */
/* exported settings, themeVerdict, fillMenus, filteredCards, activeFilterCount */

const settings = $('#settings').elements;

const themesOf = ({puzzle}) => puzzle && puzzle.themes ? puzzle.themes.split(/\s+/) : [];
const nameWords = name => plainName(name).toLowerCase().split(' ');

// For each concept, the theme that stands for it: of those that the puzzles use, the one with the
// most words that are all in its name. So knight_fork has fork, and mate_in_1 has mateIn1.
function matchThemes() {
    const themes = [...new Set(cards.flatMap(card => themesOf(card.match)))]
        .sort((a, b) => nameWords(b).length - nameWords(a).length);
    const fits = (theme, concept) => nameWords(theme).every(word => nameWords(concept).includes(word));
    return new Map(game.concepts.map(concept => [concept, themes.find(theme => fits(theme, concept))]));
}

const themeOfConcept = matchThemes();

// 'agree' or 'differ', or nothing for a match with no themes.
function themeVerdict({match, proof}) {
    const themes = themesOf(match);
    if (!themes.length)
        return '';
    return themes.includes(themeOfConcept.get(proof.concept)) ? 'agree' : 'differ';
}

// By the name of its <select>: a card's value, and how the menu shows a value.
const MENUS = {
    concept: {valueOf: ({proof}) => proof.concept, labelOf: plainName},
    player: {valueOf: ({match}) => match.player, labelOf: name => name},
    outcome: {valueOf: ({proof}) => proof.outcome || 'none', labelOf: outcome => OUTCOMES[outcome]},
    themes: {valueOf: themeVerdict, labelOf: verdict => `Themes ${verdict}`},
};

// The commonest value comes first. A menu that could filter nothing is hidden.
function fillMenus() {
    for (const [name, {valueOf, labelOf}] of Object.entries(MENUS)) {
        const counts = new Map();
        for (const value of cards.map(valueOf).filter(Boolean))
            counts.set(value, (counts.get(value) || 0) + 1);
        const entries = [...counts].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));
        for (const [value, count] of entries)
            addElement(settings[name], 'option', {value}, `${labelOf(value)} (${count.toLocaleString('en')})`);
        settings[name].hidden = entries.every(([, count]) => count === cards.length);
    }
}

const activeMenus = () => Object.keys(MENUS).filter(name => settings[name].value);

const activeFilterCount = () => activeMenus().length + settings.only.checked;

function filteredCards() {
    const tests = activeMenus().map(name => {
        const wanted = settings[name].value;
        return card => MENUS[name].valueOf(card) === wanted;
    });
    if (settings.only.checked)
        tests.push(card => chosen.has(card));
    tests.push(searchFor(settings.search.value));
    return cards.filter(card => tests.every(test => test(card)));
}
