import { expect, test } from '@playwright/test';

// A line that ends in a rule must get one error of that rule, and no other line may get any.
test.skip('never runs', async ({ page }) => {
  await expect(page.getByRole('list').getByRole('link', { name: 'Leek' })).toBeVisible();
  await expect(page.getByRole('list').getByRole('link', { name: 'Kale' })).toBeVisible();
});

test('fails', async ({ page }) => {
  await page.goto('/');
  await expect(page.getByRole('list')).toBeVisible({ timeout: 20000 });
  // These fail at once, however long they may wait.
  const patient = expect.configure({ soft: true, timeout: 20000 });
  await patient(page.getByRole('button', { name: 'Sow' })).toBeVisible(); // multiple-matches
  await patient(page.getByText('Sow')).toBeHidden(); // multiple-matches
  await patient(page.frameLocator('iframe').getByText('bed')).toBeVisible(); // multiple-matches
  await patient(page.locator('txet=Sow')).toBeVisible(); // invalid-locator
  await expect.soft(page.getByRole('heading')).toHaveText('Bulbs'); // blocked-step
  await expect.soft(page.getByRole('listitem')).toHaveCount(3); // blocked-step
  await expect.soft(page.getByText('Leek')).toBeHidden(); // unexpected-match
  await expect.soft(page.getByTestId('plan')).toHaveScreenshot(); // selector-miss
  await expect.soft(
    page.getByRole('list').getByRole('link', { name: 'Kale' }), // selector-miss
  ).toBeVisible();
  await page.getByRole('button', { name: 'Accept' }).click({ timeout: 300 }).catch(() => {});
  await expect(page).toHaveTitle('Bulbs');
});
