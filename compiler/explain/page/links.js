// Links to a match's game and to an analysis board. Both come from an address in the input, so a
// page links to no site that its games do not name.
/* exported addressOf, gameLink, analysisLink */

const ADDRESS_TAGS = ['link', 'gameurl', 'chapterurl', 'url', 'site'];

// These sites run the same server, and so have the same addresses.
const LICHESS_FAMILY = /^(lichess|lidraughts|lishogi)\.org$/;

function webAddress(text) {
    try {
        return /^https?:\/\//i.test(text) ? new URL(text) : null;
    } catch {
        return null;
    }
}

// A URL, or nothing if the match has no web address.
function addressOf({puzzle = {}, tags = {}}) {
    const valueOf = wanted => tags[Object.keys(tags).find(name => name.toLowerCase() === wanted)];
    return [puzzle.url, ...ADDRESS_TAGS.map(valueOf)].map(webAddress).find(Boolean);
}

// Opens the game, at the match's move where the site allows. A site's front page is no game.
function gameLink(address, {puzzle, tags = {}, ply}) {
    if (address.pathname === '/' && !address.search)
        return null;
    const takesPly = LICHESS_FAMILY.test(address.hostname) && !address.hash && !puzzle && !tags.FEN;
    return takesPly && ply ? `${address.href}#${ply}` : address.href;
}

// A Variant tag as it is in Lichess's addresses: "King of the Hill" is kingOfTheHill.
const variantKey = tag =>
    tag.toLowerCase().replace(/[^a-z\d]+(.?)/g, (_, initial) => initial.toUpperCase());

function analysisLink(address, {tags = {}}, position) {
    if (LICHESS_FAMILY.test(address.hostname)) {
        const variant = variantKey(tags.Variant || '').replace(/^(standard|fromPosition)$/, '');
        const path = [variant, position.replace(/ /g, '_')].filter(Boolean).join('/');
        return `${address.origin}/analysis/${encodeURI(path)}`;
    }
    if (/^(www\.)?chess\.com$/.test(address.hostname))
        return `${address.origin}/analysis?fen=${encodeURIComponent(position)}`;
    return null;
}
