// Puts a card into the words that players use.
/* global game, solverOf, piecesOf */
/* exported OUTCOMES, countOf, plainName, pageTitle, titleOf, sourceOf, taskOf, numberedMoves,
            outcomeOf, describePiece, describeBoard */

const OUTCOMES = {missed: 'Missed', played: 'Played', as_good: 'As good a move', none: 'No next move'};

const capitalized = text => text.charAt(0).toUpperCase() + text.slice(1);

// PGN fills an unknown tag with `?`, `-` or `????.??.??`.
const isKnown = text => Boolean(text) && !/^[?.-]*$/.test(text);

const countOf = (count, one, many = `${one}s`) =>
    `${count.toLocaleString('en')} ${count === 1 ? one : many}`;

// Both mate_in_1 and mateIn1 are "Mate in 1".
function plainName(name) {
    const words = name.replace(/([a-z])(?=[A-Z\d])/g, '$1 ').replace(/_/g, ' ');
    return capitalized(words.toLowerCase());
}

function pageTitle() {
    const {concepts, name} = game;
    const subject = concepts.length > 3 ? countOf(concepts.length, 'tactic')
                                        : capitalized(concepts.map(plainName).join(', ').toLowerCase());
    return `${subject} in ${name.replace(/_/g, ' ')}`;
}

function titleOf({puzzle, player, opponent, proofs, file, line, game: number}) {
    const players = proofs[0].frames[0].side ? [opponent, player] : [player, opponent];
    if (puzzle)
        return `Puzzle ${puzzle.id || number}`;
    if (players.some(isKnown))
        return players.map(name => name || '?').join(' – ');
    return number ? `Game ${number}` : `${file}, line ${line}`;
}

function sourceOf({puzzle, tags = {}, file, line, game: number, move_number: move}) {
    const parts = puzzle ? [puzzle.rating && `Rated ${puzzle.rating}`]
                         : [number && `Move ${move}`, tags.Event, (tags.Date || '').replace(/\.\?+/g, '')];
    return [...parts, number && `${file}, line ${line}`].filter(isKnown).join(' · ');
}

// The claim, counted in the solver's moves from a frame on, where wyl counts plies from the first.
function goalOf(proof, step) {
    const inMoves = (_, plies) => {
        const moves = Math.floor((plies - step + (proof.frames[step].side === solverOf(proof))) / 2);
        return moves === 1 ? 'in 1 move' : `within ${moves} moves`;
    };
    return (proof.claim || '').replace(/within (\d+) pl(?:y|ies)/, inMoves);
}

// "White to move and win material within 2 moves.", or two sentences if the claim does not fit that.
function taskOf(proof, step = 0) {
    const side = game.sides[proof.frames[step].side], turn = `${plainName(side)} to move`;
    const goal = goalOf(proof, step);
    const [, subject, verb, rest] = /^(\S+) (win|take|force|reach)e?s\b(.*)/.exec(goal) || [];
    if (subject === side)
        return `${turn} and ${verb}${rest}.`;
    return goal ? `${turn}. ${capitalized(goal)}.` : `${turn}.`;
}

// A move from a frame, with its number: "23. Nc7+" or "23… Kd7".
const numbered = ({number, side}, move) => `${number}${side && !game.numbersPlies ? '…' : '.'}\u00a0${move}`;

// The moves from a frame on. A reply needs no number, unless it comes first or has one of its own.
function numberedMoves(frames, first = 0) {
    return frames.slice(first + 1).map(({move}, i) => {
        const before = frames[first + i];
        const isReply = i > 0 && before.number === frames[first + i - 1].number;
        return isReply ? move : numbered(before, move);
    });
}

// What happened next in the game or the puzzle. That is the loser's move if the line starts with one.
function outcomeOf({match, proof}) {
    const next = numbered(proof.frames[0], match.next_move);
    const record = match.puzzle ? 'puzzle' : 'game';
    const defends = proof.frames[0].side !== solverOf(proof);
    return {
        played: defends ? `The ${record} went ${next} too.` : `Played in the ${record}.`,
        as_good: `The ${record} went ${next}, which is at least as good.`,
        missed: defends ? `The ${record} went ${next}, a weaker defence.`
                        : `Missed: the ${record} went ${next}.`,
    }[proof.outcome] || '';
}

function describePiece({name, place, count, isPromoted}) {
    const square = game.squares[place], kind = (isPromoted ? 'promoted ' : '') + plainName(name).toLowerCase();
    return square ? `${kind} on ${square}` : `${kind} in hand${count > 1 ? ` (${count})` : ''}`;
}

// A board for those who cannot see it.
function describeBoard(frame) {
    const pieces = piecesOf(frame);
    const ofSide = side => pieces.filter(piece => piece.side === side).map(describePiece).join(', ');
    return game.sides.map((name, side) => `${plainName(name)}: ${ofSide(side) || 'nothing'}.`).join(' ');
}
