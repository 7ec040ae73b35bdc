import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  workers: 1,
  reporter: 'json',
  expect: { timeout: 400 },
  use: {
    baseURL: process.env.BASE_URL,
    trace: { mode: 'on', screenshots: false },
    actionTimeout: 400,
    launchOptions: { executablePath: process.env.DGX_LINT_BROWSER, chromiumSandbox: process.getuid?.() !== 0 },
  },
});
