import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  workers: 1,
  reporter: [['line'], ['html', { open: 'never' }], ['blob']],
  expect: { timeout: 5000 },
  use: {
    baseURL: process.env.BASE_URL,
    trace: 'on',
    actionTimeout: 5000,
    launchOptions: { executablePath: process.env.DGX_LINT_BROWSER, chromiumSandbox: process.getuid?.() !== 0 },
  },
});
