import type { Locator, Page } from '@playwright/test';

export class CartPage {
  readonly items: Locator;
  readonly coupon: Locator;
  readonly applyCoupon: Locator;
  readonly checkOut: Locator;

  constructor(readonly page: Page) {
    this.items = page.getByRole('listitem');
    this.coupon = page.getByPlaceholder('Coupon');
    this.applyCoupon = page.getByRole('button', { name: 'Apply coupon' });
    this.checkOut = page.getByTestId('checkout');
  }

  async remove(product: string) {
    await this.items.filter({ hasText: product }).getByRole('button', { name: 'Remove' }).click();
  }
}
