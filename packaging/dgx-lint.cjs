#!/usr/bin/env node
// The command of the npm package. It runs the binary from the package for this platform.
const { spawn } = require('node:child_process');
const { readFileSync } = require('node:fs');
const { constants } = require('node:os');
const { join } = require('node:path');

const isWindows = process.platform === 'win32';

/** @type {(message: string) => never} */
function fail(message) {
  console.error(`dgx-lint: ${message}`);
  process.exit(2);
}

function findBinary() {
  const { optionalDependencies } = JSON.parse(readFileSync(join(__dirname, '../package.json'), 'utf8'));
  const platform = `${process.platform}-${process.arch}`;
  const name = `@dgx-lint/${platform}`;
  if (!(name in optionalDependencies)) {
    fail(`there is no binary for ${platform}; build one with Go: https://github.com/dgx-lint/dgx-lint`);
  }
  try {
    return require.resolve(`${name}/bin/dgx-lint${isWindows ? '.exe' : ''}`);
  } catch {
    fail(`the package ${name} is missing; install dgx-lint again on this machine, with its optional dependencies`);
  }
}

const binary = findBinary();

for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'])) {
  process.on(signal, () => {
    // Windows tells the binary itself, and kill() there would leave it no time to close its browser.
    if (!isWindows) child.kill(signal);
  });
}

const child = spawn(binary, process.argv.slice(2), { stdio: 'inherit' });
child.on('error', error => fail(`cannot run the binary: ${error.message}`));
child.on('exit', (code, signal) => {
  if (!signal) process.exit(code);
  // Node.js survives some signals, such as SIGPIPE. Then it exits with the code that a shell would give.
  process.exitCode = 128 + constants.signals[signal];
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
});
