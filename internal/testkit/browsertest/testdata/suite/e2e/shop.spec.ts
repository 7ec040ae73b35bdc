import { expect, test } from '@playwright/test';
import { CartPage } from './cart-page';

test('signs in', async ({ page }) => {
  await page.goto('login.html');
  await page.getByLabel('E-mail').fill('ann@example.test');
  await page.getByLabel('Password').fill('typed-Secret-91');
  await expect(page.getByText('Wrong password')).toBeHidden();
  await page.getByRole('button', { name: 'Sign in' }).click();
  await expect(page.getByRole('heading')).toHaveText('Your cart');
});

test('removes an item', async ({ page }) => {
  const cart = new CartPage(page);
  await page.goto('cart.html');
  await cart.remove('Teapot');
  await expect(cart.items).toHaveCount(1);
  await expect(page.getByText('Teapot')).toHaveCount(0);
});

test('pays with a coupon', async ({ page }) => {
  const cart = new CartPage(page);
  await page.goto('cart.html');
  await cart.coupon.fill('SPRING');
  await cart.applyCoupon.click();
  await expect(page.getByRole('status')).toBeVisible();
  await page.getByLabel('Wrap as a gift').check();
  await page.getByRole('button', { name: 'Add a card' }).hover();
  await cart.checkOut.click();
  const payment = page.getByTitle('Payment').contentFrame();
  await payment.getByRole('button', { name: 'Pay now' }).click();
  await expect(payment.getByRole('heading')).toHaveText('Thank you');
});
