// usage: node wasi.js PROGRAM.wasm [ARGUMENT...]
// Runs a WASI program on this process's standard streams, and exits with its status.
'use strict';

const {readFileSync} = require('fs');
const {WASI} = require('wasi');

const args = process.argv.slice(2);
const wasi = new WASI({version: 'preview1', args, returnOnExit: true});
const program = new WebAssembly.Module(readFileSync(args[0]));
process.exitCode = wasi.start(new WebAssembly.Instance(program, {wasi_snapshot_preview1: wasi.wasiImport}));
