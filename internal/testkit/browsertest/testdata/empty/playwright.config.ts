import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  reporter: 'line',
  use: { launchOptions: { executablePath: process.env.DGX_LINT_BROWSER, chromiumSandbox: process.getuid?.() !== 0 } },
});
