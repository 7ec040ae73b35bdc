import { expect, test } from '@playwright/test';

test('a known bug', async ({ page }) => {
  test.fail();
  await page.setContent('<p role="alert">Frost</p>');
  await expect(page.getByRole('button', { name: 'Harvest' })).toBeVisible();
});

test('flaky', async ({ page }, { retry }) => {
  await page.setContent(retry ? '<button>Water</button>' : '<p>Loading</p>');
  await page.getByRole('button', { name: 'Water' }).click({ timeout: retry ? 20000 : 300 });
  await expect(page.getByRole('alert')).toBeHidden({ timeout: 20000 });
});
