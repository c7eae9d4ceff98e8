// The sheet that is printed: numbered diagrams, and then the answers on a page of their own.
/* global $, addElement, solverOf, Board, firstQuestion, plainName, titleOf, sourceOf, taskOf,
          numberedMoves, outcomeOf */
/* exported fillSheet */

const FIGURES_PER_PAGE = 6;

function addFigure(parent, {proof}, number) {
    const step = firstQuestion(proof.frames), frame = proof.frames[step];
    const figure = addElement(parent, 'figure');
    addElement(figure, 'figcaption', {}, `${number}. ${taskOf(proof, step)}`);
    new Board(addElement(figure, 'svg', {class: 'board', role: 'img'}), solverOf(proof))
        .draw({...frame, moved: []});
}

function addAnswer(list, card) {
    const {match, proof} = card;
    const item = addElement(list, 'li');
    addElement(item, 'b', {}, numberedMoves(proof.frames, firstQuestion(proof.frames)).join(' '));
    item.append(` ${plainName(proof.concept)}. ${outcomeOf(card)}`);
    addElement(item, 'small', {}, [titleOf(match), sourceOf(match)].filter(Boolean).join(' · '));
}

function addSection(title) {
    const section = addElement($('#sheet'), 'section');
    addElement(section, 'h2', {}, title);
    return section;
}

function fillSheet(printed) {
    $('#sheet').replaceChildren();
    for (let first = 0; first < printed.length; first += FIGURES_PER_PAGE) {
        const figures = addElement(addSection('Exercises'), 'div', {class: 'figures'});
        printed.slice(first, first + FIGURES_PER_PAGE)
            .forEach((card, i) => addFigure(figures, card, first + i + 1));
    }
    const answers = addElement(addSection('Answers'), 'ol');
    printed.forEach(card => addAnswer(answers, card));
}
