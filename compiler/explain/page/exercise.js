// How far a pupil has got with a card, and whether a move is right. It knows nothing of the DOM.
/* global game, legalMovesOf */
/* exported Exercise, firstQuestion, distinctExercises */

// The first frame in which the solver is to move. The loser's move may come before it.
const firstQuestion = frames => Math.max(0, frames.findIndex(frame => frame.legal));

// Several concepts at one match may pose the same problem. This leaves out each card whose line is
// the start of another's, or the same as an earlier one's.
function distinctExercises(cards) {
    const present = new Set(cards.map(card => card.proof));
    const covers = (other, {frames}) =>
        frames.length <= other.frames.length && frames.every(({move}, i) => move === other.frames[i].move);
    return cards.filter(({match: {proofs}, proof}) => !proofs.some((other, i) =>
        present.has(other) && covers(other, proof) && (i < proofs.indexOf(proof) || !covers(proof, other))));
}

// A move without the signs that people leave out.
const bare = text => text.replace(/[\sx:=+#!?-]/g, '').replace(/^0+$/, zeros => 'O'.repeat(zeros.length));

class Exercise {
    constructor({match, proof}) {
        this.frames = proof.frames;
        this.asGoodInGame = proof.outcome === 'as_good' ? match.next_move : null;
        this.reached = firstQuestion(this.frames); // the last frame that the pupil may see
        this.finished = false;
        this.solved = false;
    }

    get frame() {
        return this.frames[this.reached];
    }

    get awaitsMove() {
        return !this.finished && Boolean(this.frame.legal);
    }

    get moves() {
        return this.awaitsMove ? legalMovesOf(this.frame) : [];
    }

    get solution() {
        return this.moves.find(move => move.text === this.frames[this.reached + 1].move);
    }

    // There are several where, for example, a pawn may promote.
    movesBetween(from, to) {
        return to < 0 ? [] : this.moves.filter(move => move.from === from && move.to === to);
    }

    // The moves that a text may mean: in the game's notation, or as two squares. Case matters only
    // where it tells moves apart, as in Bxc4 and bxc4.
    movesNamed(text) {
        const typed = bare(text);
        const namesOf = move => [bare(move.text), `${game.squares[move.from]}${game.squares[move.to]}`];
        const exact = this.moves.filter(move => namesOf(move).includes(typed));
        return exact.length ? exact : this.moves.filter(
            move => namesOf(move).some(name => name.toLowerCase() === typed.toLowerCase()));
    }

    // Gives 'wrong', 'right', 'solved', or 'other' for a move that is as good as the solution's.
    play({text}) {
        if (text === this.solution.text) {
            this.reached++;
            this.finished = this.solved = !this.frames.slice(this.reached).some(frame => frame.legal);
            return this.solved ? 'solved' : 'right';
        }
        const {alternatives = []} = this.frame;
        this.finished = this.solved =
            alternatives.includes(text) || (this.reached === 0 && text === this.asGoodInGame);
        return this.solved ? 'other' : 'wrong';
    }

    // Makes the opponent's reply, if one is due.
    reply() {
        if (!this.finished)
            this.reached = Math.max(this.reached, this.frames.findIndex(
                (frame, i) => i >= this.reached && frame.legal));
    }
}
