import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  timeout: 5000,
  use: {
    baseURL: new URL('src/', import.meta.url).href,
    launchOptions: { executablePath: process.env.DGX_LINT_BROWSER },
  },
});
