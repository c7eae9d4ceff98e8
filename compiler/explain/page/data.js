// The scan's results, as format_html.c writes and describes them. A card is one concept at one
// match. A place is a square, or the spot where a hand shows one kind of piece.
/* global $ */
/* exported game, cards, chosen, solverOf, piecesOf, legalMovesOf */

const [game, ...matches] = JSON.parse($('#data').textContent).slice(0, -1);

const cards = matches
    .flatMap(match => match.proofs.map(proof => ({match, proof})))
    .filter(({proof}) => !proof.repeats)
    .map((card, index) => ({...card, number: index + 1}));

// The cards that the reader has ticked.
const chosen = new Set();

// The side that the tactic wins for. It need not be the first to move.
const solverOf = ({solver, frames}) => solver ? game.sides.indexOf(solver) : frames[0].side;

// The pieces on the board and in the hands. `shape` is the number of a piece's definition.
function piecesOf({board, hands = [], promoted = []}) {
    const onBoard = [...board].map((code, place) => ({
        place, shape: code.charCodeAt(0) - game.firstCode, count: code === '.' ? 0 : 1,
        isPromoted: promoted.includes(place),
    }));
    const inHand = hands.map((count, i) => ({place: board.length + i, shape: game.hands[i], count}));
    return [...onBoard, ...inHand]
        .filter(piece => piece.count > 0)
        .map(piece => ({...piece, side: piece.shape % 2, name: game.pieces[piece.shape >> 1]}));
}

// Only a frame in which the solver is to move has these. A move that lacks a place has -1.
function legalMovesOf({legal}) {
    return legal.split(' ').map(move => {
        const [from, to, ...text] = move.split(',');
        return {from: Number(from), to: Number(to), text: text.join()};
    });
}
