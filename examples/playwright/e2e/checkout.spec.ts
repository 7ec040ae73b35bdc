import { expect, test } from '@playwright/test';

import { CheckoutPage } from './checkout-page';

// dgx-lint page: checkout
test.beforeEach(({ page }) => page.goto('checkout.html'));

test('each line can be removed', async ({ page }) => {
  const checkout = new CheckoutPage(page);
  await expect(checkout.line('Sencha').getByRole('button', { name: 'Remove' })).toBeEnabled();
  await expect(page.getByRole('alert')).toHaveCount(0);
});

// These two fail, and dgx-lint says why without running them.
test('a line is removed', async ({ page }) => {
  await page.getByRole('button', { name: 'Remove' }).click();
});

test('the order is paid', async ({ page }) => {
  const checkout = new CheckoutPage(page);
  await checkout.email.fill('ada@example.test');
  await checkout.card.fill('4242 4242 4242 4242');
  await checkout.pay.click();
});
