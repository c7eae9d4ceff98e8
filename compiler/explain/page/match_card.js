// A card on the screen: a board, the moves of its line, and what the tactic is.
/* global $, addElement, addButton, announce, chosen, solverOf, Board, addressOf, gameLink, analysisLink,
          plainName, titleOf, sourceOf, taskOf, numberedMoves, outcomeOf, themeVerdict */
/* exported MatchCard */

const NOTICE_MS = 1500;

function setLink(link, href) {
    link.hidden = !href;
    if (href)
        link.href = href;
}

class MatchCard {
    constructor(card) {
        this.card = card;
        this.frames = card.proof.frames;
        this.step = 0; // the frame that is shown
        this.address = addressOf(card.match);
        this.node = document.importNode($('#card').content.firstElementChild, true);
        this.board = new Board(this.part('.board'), solverOf(card.proof));
        this.fillHeader();
        this.fillLine();
        this.fillAnswer();
        this.fillActions();
    }

    part(selector) {
        return $(selector, this.node);
    }

    // Whether the answer may be seen, and the last frame that may.
    get isExplained() {
        return true;
    }

    get lastStep() {
        return this.frames.length - 1;
    }

    fillHeader() {
        const {match, number} = this.card;
        const title = this.part('h2'), source = this.part('.source'), box = this.part('.choose input');
        title.textContent = title.title = `${number}. ${titleOf(match)}`;
        source.textContent = source.title = sourceOf(match);
        this.node.setAttribute('aria-label', title.textContent);
        box.addEventListener('change', () => box.checked ? chosen.add(this.card) : chosen.delete(this.card));
    }

    fillLine() {
        this.part('.back').addEventListener('click', () => this.stepBy(-1));
        this.part('.forward').addEventListener('click', () => this.stepBy(1));
        this.moveButtons = numberedMoves(this.frames).map((text, i) =>
            addButton(this.part('.moves'), text, () => this.stepBy(i + 1 - this.step), {tabindex: -1}));
    }

    fillAnswer() {
        const {match, proof} = this.card, answer = this.part('.answer');
        addElement(answer, 'b', {}, plainName(proof.concept));
        addElement(answer, 'span', {class: proof.outcome || ''}, outcomeOf(this.card));
        if (match.puzzle && match.puzzle.themes) {
            const themes = match.puzzle.themes.split(/\s+/).map(plainName).join(', ').toLowerCase();
            const verdict = themeVerdict(this.card) === 'agree' ? 'agree' : 'do not name it';
            addElement(answer, 'span', {}, `The puzzle’s themes ${verdict}: ${themes}.`);
        }
    }

    fillActions() {
        this.part('.game').textContent = this.address ? `Game on ${this.address.hostname}` : '';
        this.part('.copy').addEventListener('click', () => this.copyPosition());
        this.part('.attempt').hidden = this.part('.again').hidden = true;
    }

    render() {
        const {match} = this.card, frame = this.frames[this.step];
        const address = this.isExplained && this.address;
        this.drawBoard(frame);
        this.part('.choose input').checked = chosen.has(this.card);
        this.part('.task').textContent = this.task();
        this.part('.answer').hidden = !this.isExplained;
        setLink(this.part('.game'), address && gameLink(address, match));
        setLink(this.part('.analysis'), address && analysisLink(address, match, frame.position));
        this.renderLine();
    }

    drawBoard(frame) {
        this.board.draw(frame, {explained: true});
    }

    task() {
        return taskOf(this.card.proof);
    }

    // A button that is `disabled` would lose the focus, so these only look it.
    renderLine() {
        this.part('.line').hidden = this.lastStep === 0;
        this.part('.back').setAttribute('aria-disabled', this.step === 0);
        this.part('.forward').setAttribute('aria-disabled', this.step === this.lastStep);
        this.moveButtons.forEach((button, i) => {
            button.hidden = i >= this.lastStep;
            button.setAttribute('aria-current', i + 1 === this.step);
        });
    }

    stepBy(plies) {
        this.step = Math.max(0, Math.min(this.step + plies, this.lastStep));
        this.render();
        announce(this.frames[this.step].move || 'Start');
    }

    focus() {
        this.node.focus({preventScroll: true});
    }

    say(text, kind = '') {
        const feedback = this.part('.feedback');
        feedback.className = `feedback ${kind}`;
        feedback.textContent = text;
    }

    // Where the browser refuses the clipboard, the position is shown and selected.
    async copyPosition() {
        const {position} = this.frames[this.step], button = this.part('.copy');
        try {
            await navigator.clipboard.writeText(position);
        } catch {
            this.say(position);
            getSelection().selectAllChildren(this.part('.feedback'));
            return;
        }
        announce('Copied');
        button.textContent = 'Copied';
        setTimeout(() => { button.textContent = 'Copy position'; }, NOTICE_MS);
    }
}
