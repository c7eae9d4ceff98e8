// Draws a frame into an <svg>, from the shapes that the page defines once. A square is one unit wide.
/* global game, addElement, piecesOf, describeBoard */
/* exported Board */

class Board {
    // The side `nearest` sits at the bottom, if the game's board can be turned.
    constructor(svg, nearest) {
        this.svg = svg;
        this.bottom = game.turns ? nearest : 0;
        svg.setAttribute('viewBox', `0 0 ${game.size.join(' ')}`);
    }

    centreOf(place) {
        const [x, y] = game.centres[place], [width, height] = game.size;
        return this.bottom ? {x: width - x, y: height - y} : {x, y};
    }

    pointOf({clientX, clientY}) {
        return new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    }

    // The place under a pointer, or -1.
    placeAt(event) {
        const point = this.pointOf(event);
        const distances = game.centres.map((_, place) => {
            const {x, y} = this.centreOf(place);
            return Math.hypot(x - point.x, y - point.y);
        });
        const least = Math.min(...distances);
        return least < Math.SQRT1_2 ? distances.indexOf(least) : -1;
    }

    // With `explained`, it shows the frame's arrows and key pieces, which give the answer away.
    draw(frame, {explained = false, selected = -1, targets = []} = {}) {
        const {moved = [], keys = [], strokes = []} = frame;
        this.svg.replaceChildren();
        this.svg.setAttribute('aria-label', describeBoard(frame));
        addElement(this.svg, 'use', {href: this.bottom ? '#turned' : '#board'});
        this.addMarks('moved', moved, '#spot');
        this.addMarks('selected', [selected], '#spot');
        this.addMarks('key', explained ? keys : [], '#spot');
        this.pieces = new Map(piecesOf(frame).map(piece => [piece.place, this.addPiece(piece)]));
        this.addMarks('target', targets, '#dot');
        this.addStrokes(explained ? strokes : []);
    }

    addMarks(kind, places, href) {
        for (const place of places.filter(each => each >= 0))
            addElement(this.svg, 'use', {class: kind, href, ...this.centreOf(place)});
    }

    addPiece({place, shape, side, count, isPromoted}) {
        const {x, y} = this.centreOf(place);
        const group = addElement(this.svg, 'g', {transform: `translate(${x} ${y})`});
        const piece = addElement(group, 'use', {href: `#p${shape}`});
        if (game.wedges && side !== this.bottom)
            piece.setAttribute('transform', 'rotate(180)');
        if (isPromoted)
            addElement(group, 'use', {href: '#promoted'});
        if (count > 1) {
            addElement(group, 'use', {href: '#counter'});
            addElement(group, 'text', {class: 'count', x: 0.33, y: 0.42}, count);
        }
        return group;
    }

    addStrokes(strokes) {
        const [width, height] = game.size;
        const transform = `rotate(${180 * this.bottom} ${width / 2} ${height / 2})`;
        const group = addElement(this.svg, 'g', {transform});
        for (const [kind, d] of strokes)
            addElement(group, 'path', {class: kind, d});
    }

    // Shows a piece under the pointer, until the next draw().
    drag(place, event) {
        const {x, y} = this.pointOf(event);
        this.svg.appendChild(this.pieces.get(place)).setAttribute('transform', `translate(${x} ${y})`);
    }
}
