// Drives one tab of headless Chromium through its DevTools protocol, over a pipe. Keys and clicks
// go in as a user's would.
'use strict';

const {spawn} = require('child_process');
const {EventEmitter, once} = require('events');
const {resolve} = require('path');
const {pathToFileURL} = require('url');

const OPTIONS = ['--headless', '--disable-gpu', '--no-first-run', '--disable-background-networking',
                 '--disable-component-update', '--disable-sync', '--disable-smooth-scrolling',
                 '--remote-debugging-pipe'];
const KEY_CODES = {Tab: 9, Enter: 13, ' ': 32, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40};

class Chromium extends EventEmitter {
    static async start() {
        const tab = new Chromium();
        const {targetId} = await tab.send('Target.createTarget', {url: 'about:blank'});
        tab.session = (await tab.send('Target.attachToTarget', {targetId, flatten: true})).sessionId;
        for (const domain of ['Page', 'Runtime', 'Log', 'Network'])
            await tab.send(`${domain}.enable`);
        return tab;
    }

    constructor() {
        super();
        const options = [...OPTIONS, `--user-data-dir=${resolve('profile')}`];
        if (process.getuid() === 0)
            options.push('--no-sandbox');
        this.process = spawn(process.env.CHROMIUM || 'chromium', options,
                             {stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe']});
        this.lastId = 0;
        this.problems = []; // exceptions, logged errors, and requests for anything but a file
        this.watch();
        this.readMessages();
    }

    watch() {
        this.on('Runtime.exceptionThrown', ({exceptionDetails}) =>
            this.problems.push(exceptionDetails.exception.description));
        this.on('Log.entryAdded', ({entry}) => entry.level === 'error' && this.problems.push(entry.text));
        this.on('Network.requestWillBeSent', ({request}) =>
            /^(file|data):/.test(request.url) || this.problems.push(request.url));
    }

    // Each message is JSON and a NUL. A reply is emitted under its id, and an event under its name.
    readMessages() {
        let unfinished = '';
        this.process.stdio[4].setEncoding('utf8').on('data', text => {
            const texts = (unfinished + text).split('\0');
            unfinished = texts.pop();
            for (const message of texts.map(each => JSON.parse(each)))
                this.emit(message.method || message.id, message.params || message);
        });
    }

    async send(method, params = {}) {
        const id = ++this.lastId;
        this.process.stdio[3].write(`${JSON.stringify({id, method, params, sessionId: this.session})}\0`);
        const [{result, error}] = await once(this, id);
        if (error)
            throw new Error(`${method}: ${error.message}`);
        return result;
    }

    async close() {
        this.session = undefined;
        await Promise.all([once(this.process, 'exit'), this.send('Browser.close')]);
    }

    async load(method, params) {
        await Promise.all([once(this, 'Page.loadEventFired'), this.send(method, params)]);
    }

    // The query differs each time, so that the file is loaded anew.
    open(file, hash = '') {
        return this.load('Page.navigate', {url: `${pathToFileURL(file)}?${this.lastId}${hash}`});
    }

    reload() {
        return this.load('Page.reload');
    }

    back() {
        return this.run(() => new Promise(done => {
            addEventListener('popstate', () => done(), {once: true});
            history.back();
        }));
    }

    async resize(width, height, isPhone = false) {
        await this.send('Emulation.setDeviceMetricsOverride',
                        {width, height, deviceScaleFactor: 1, mobile: isPhone});
        await this.send('Emulation.setTouchEmulationEnabled', {enabled: isPhone});
    }

    // Calls a function in the page, and gives its result.
    async run(action, ...values) {
        const {result, exceptionDetails} = await this.send('Runtime.evaluate', {
            expression: `(${action})(...${JSON.stringify(values)})`, returnByValue: true, awaitPromise: true,
        });
        if (exceptionDetails)
            throw new Error(exceptionDetails.exception.description);
        return result.value;
    }

    async press(...keys) {
        for (const key of keys) {
            const event = {key, windowsVirtualKeyCode: KEY_CODES[key]};
            const text = key === 'Enter' ? '\r' : key.length === 1 ? key : undefined;
            await this.send('Input.dispatchKeyEvent', {type: 'keyDown', text, ...event});
            await this.send('Input.dispatchKeyEvent', {type: 'keyUp', ...event});
        }
    }

    // Scrolls an element into view, and gives a point of it, as shares of its width and height.
    pointIn(selector, across = 0.5, down = 0.5) {
        return this.run((selector, across, down) => {
            const element = document.querySelector(selector);
            element.scrollIntoView({block: 'center'});
            const {left, top, width, height} = element.getBoundingClientRect();
            return {x: left + across * width, y: top + down * height};
        }, selector, across, down);
    }

    async drag(from, to) {
        const mouse = (type, point) =>
            this.send('Input.dispatchMouseEvent', {type, button: 'left', clickCount: 1, ...point});
        await mouse('mousePressed', from);
        if (to !== from)
            await mouse('mouseMoved', to);
        await mouse('mouseReleased', to);
    }

    async click(...where) {
        const point = await this.pointIn(...where);
        await this.drag(point, point);
    }

    async tap(...where) {
        const point = await this.pointIn(...where);
        await this.send('Input.dispatchTouchEvent', {type: 'touchStart', touchPoints: [point]});
        await this.send('Input.dispatchTouchEvent', {type: 'touchEnd', touchPoints: []});
    }
}

module.exports = {Chromium};
