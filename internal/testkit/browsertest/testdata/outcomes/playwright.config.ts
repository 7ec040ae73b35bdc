import { defineConfig } from '@playwright/test';

const modes = ['on', 'on-first-retry', 'on-all-retries', 'retain-on-failure', 'retain-on-first-failure', 'retain-on-failure-and-retries'] as const;

export default defineConfig({
  testDir: 'e2e',
  workers: 2,
  retries: 1,
  reporter: [['line'], ['html', { open: 'never' }], ['blob']],
  expect: { timeout: 300 },
  use: {
    baseURL: process.env.BASE_URL,
    launchOptions: { executablePath: process.env.DGX_LINT_BROWSER, chromiumSandbox: process.getuid?.() !== 0 },
  },
  projects: modes.map(mode => ({
    name: mode,
    // The other modes keep no trace of a test that fails as it should.
    grepInvert: mode === 'on' ? undefined : /known bug/,
    use: { trace: { mode, screenshots: false } },
  })),
});
