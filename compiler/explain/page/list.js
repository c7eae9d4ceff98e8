// The cards that pass the filters. Only one page of them is in the DOM, however many there are.
/* global $, cards, chosen, settings, filteredCards, activeFilterCount, countOf, MatchCard, ExerciseCard,
          distinctExercises */
/* exported list */

const PAGE_SIZE = 24;

const list = {
    total: 0, // how many there are with no filter
    shown: [], // the cards that pass the filters
    page: 0,
    views: [], // a MatchCard or an ExerciseCard for each card of the page

    get lastPage() {
        return Math.max(0, Math.ceil(this.shown.length / PAGE_SIZE) - 1);
    },

    get hasExercises() {
        return settings.view.value === 'exercises';
    },

    // The chosen cards, or else those of the page.
    get printed() {
        return chosen.size ? cards.filter(card => chosen.has(card))
                           : distinctExercises(this.views.map(view => view.card));
    },

    filter(page) {
        const distinct = some => this.hasExercises ? distinctExercises(some) : some;
        this.total = distinct(cards).length;
        this.shown = distinct(filteredCards());
        this.turnTo(page);
    },

    turnTo(page) {
        const View = this.hasExercises ? ExerciseCard : MatchCard;
        this.page = Math.max(0, Math.min(Math.floor(page) || 0, this.lastPage));
        this.views = this.shown.slice(this.page * PAGE_SIZE, (this.page + 1) * PAGE_SIZE)
            .map(card => new View(card));
        this.render();
        $('main').replaceChildren(...this.views.map(view => view.node));
    },

    render() {
        this.views.forEach(view => view.render());
        this.renderToolbar();
        this.renderFooter();
    },

    countText() {
        const all = this.hasExercises ? countOf(this.total, 'exercise')
                                      : countOf(this.total, 'match', 'matches');
        const solved = this.shown.filter(card => card.exercise && card.exercise.solved).length;
        return [
            this.shown.length < this.total ? `${this.shown.length.toLocaleString('en')} of ${all}` : all,
            this.hasExercises && solved && `${solved} solved`,
        ].filter(Boolean).join(' · ');
    },

    renderToolbar() {
        const filterCount = activeFilterCount();
        $('#count').textContent = this.countText();
        $('#more').textContent = filterCount ? `Filters (${filterCount})` : 'Filters';
        $('#print').textContent = chosen.size ? `Print ${chosen.size} chosen` : 'Print this page';
        $('#print').disabled = !chosen.size && !this.views.length;
        $('#choose-none').setAttribute('aria-disabled', !chosen.size);
    },

    renderFooter() {
        $('#nothing').hidden = this.shown.length > 0 || !cards.length;
        $('nav').hidden = this.lastPage === 0;
        $('#page').value = this.page + 1;
        $('#pages').textContent = `of ${this.lastPage + 1}`;
        $('#earlier').disabled = this.page === 0;
        $('#later').disabled = this.page === this.lastPage;
    },
};
