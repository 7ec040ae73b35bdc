import { test } from '@playwright/test';

test('takes a coupon', async ({ page }) => {
  await page.getByLabel('Coupon code').fill('SPRING');
  await page.getByRole('button', { name: 'Apply coupon' }).click();
});
