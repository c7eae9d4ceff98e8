// A card whose answer is hidden. The pupil moves by clicking, dragging or typing.
/* global addButton, MatchCard, Exercise, firstQuestion, piecesOf, plainName, taskOf,
          describePiece */
/* exported ExerciseCard */

const REPLY_MS = 450;

class ExerciseCard extends MatchCard {
    // The card keeps its Exercise, so that progress outlasts a change of page or filter.
    constructor(card) {
        super(card);
        card.exercise = card.exercise || new Exercise(card);
        card.exercise.reply();
        this.step = card.exercise.reached;
        this.selected = -1; // the place of the piece that is about to move
        this.isDragging = false;
        this.listenToForm();
        this.listenToBoard();
    }

    get exercise() {
        return this.card.exercise;
    }

    get isExplained() {
        return this.exercise.finished;
    }

    get lastStep() {
        return this.exercise.finished ? super.lastStep : this.exercise.reached;
    }

    get isPlayable() {
        return this.exercise.awaitsMove && this.step === this.exercise.reached;
    }

    listenToForm() {
        this.part('.attempt').addEventListener('submit', event => {
            event.preventDefault();
            this.enter(this.part('.attempt input'));
        });
        this.part('.hint').addEventListener('click', () => this.hint());
        this.part('.reveal').addEventListener('click', () => this.reveal());
        this.part('.again').addEventListener('click', () => this.restart());
    }

    listenToBoard() {
        const {svg} = this.board;
        svg.addEventListener('pointerdown', event => this.press(event));
        svg.addEventListener('pointermove', event => this.isDragging && this.board.drag(this.selected, event));
        svg.addEventListener('pointerup', event => this.release(event));
        svg.addEventListener('pointercancel', () => this.select(-1));
    }

    render() {
        const {finished, frames} = this.exercise;
        const hadFocus = this.node.contains(document.activeElement);
        super.render();
        this.part('.attempt').hidden = finished;
        this.part('.again').hidden = !finished;
        this.part('.attempt input').hidden = this.part('.hint').hidden = !frames.some(frame => frame.legal);
        if (hadFocus && !document.activeElement.getClientRects().length)
            this.node.focus({preventScroll: true});
    }

    drawBoard(frame) {
        const selected = this.isPlayable ? this.selected : -1;
        const moves = selected < 0 ? [] : this.exercise.moves.filter(move => move.from === selected);
        const targets = [...new Set(moves.map(move => move.to))];
        this.board.draw(frame, {explained: this.isExplained, selected, targets});
        this.board.svg.classList.toggle('playable', this.isPlayable);
    }

    task() {
        return taskOf(this.card.proof, firstQuestion(this.frames));
    }

    focus() {
        const field = this.part('.attempt input');
        (this.exercise.awaitsMove ? field : this.node).focus({preventScroll: true});
    }

    // Returns to the position that the pupil has reached, with a piece selected or with none.
    select(place) {
        this.selected = place;
        this.isDragging = false;
        this.step = this.exercise.reached;
        this.render();
    }

    press(event) {
        const place = this.board.placeAt(event);
        if (!this.isPlayable || event.button !== 0 || this.exercise.movesBetween(this.selected, place).length)
            return;
        const canMove = place >= 0 && this.exercise.moves.some(move => move.from === place);
        this.select(canMove ? place : -1);
        this.isDragging = canMove;
        this.board.svg.setPointerCapture(event.pointerId);
    }

    release(event) {
        if (!this.isPlayable || event.button !== 0)
            return;
        const place = this.board.placeAt(event);
        const isPickingUp = this.isDragging && place === this.selected;
        const moves = isPickingUp ? [] : this.exercise.movesBetween(this.selected, place);
        this.select(isPickingUp ? place : -1);
        this.offer(moves);
    }

    enter(field) {
        const text = field.value.trim(), moves = this.exercise.movesNamed(text);
        if (!text || !this.exercise.awaitsMove)
            return;
        if (moves.length)
            field.value = '';
        else
            this.say(`No legal move is written “${text}”.`, 'wrong');
        this.offer(moves);
    }

    // Plays the only move, or lets the pupil say which of several is meant, with no sign of mate.
    offer(moves) {
        if (moves.length === 1)
            this.play(moves[0]);
        if (moves.length <= 1)
            return;
        this.say('Which move?');
        for (const move of moves)
            addButton(this.part('.feedback'), move.text.replace('#', '+'), () => {
                this.node.focus({preventScroll: true});
                this.play(move);
            });
    }

    play(move) {
        const result = this.exercise.play(move);
        this.say({
            wrong: `${move.text} is not the move in the solution. Try again.`,
            right: `${move.text} is right.`,
            solved: `${move.text} is right. Solved!`,
            other: `${move.text} works too. Solved! The board shows another way.`,
        }[result], result === 'wrong' ? 'wrong' : 'right');
        this.select(-1);
        if (result === 'right')
            setTimeout(() => this.reply(move), REPLY_MS);
        this.node.dispatchEvent(new Event('progress', {bubbles: true}));
    }

    reply(move) {
        const before = this.exercise.reached;
        this.exercise.reply();
        if (this.exercise.reached === before)
            return;
        this.say(`${move.text} is right. The reply is ${this.exercise.frame.move}. What now?`, 'right');
        this.select(-1);
    }

    hint() {
        if (!this.exercise.awaitsMove)
            return;
        const {from} = this.exercise.solution;
        const piece = piecesOf(this.exercise.frame).find(each => each.place === from);
        this.say(`${plainName(this.card.proof.concept)}.${piece ? ` Use the ${describePiece(piece)}.` : ''}`);
        this.select(from);
    }

    reveal() {
        this.exercise.finished = true;
        this.say('');
        this.select(-1);
    }

    restart() {
        this.card.exercise = new Exercise(this.card);
        this.say('');
        this.select(-1);
        this.node.dispatchEvent(new Event('progress', {bubbles: true}));
    }
}
