import type { Page } from '@playwright/test';

export class CheckoutPage {
  constructor(
    readonly page: Page,
    readonly email = page.getByLabel('Email'),
    readonly card = page.locator('[id=":r5:"]'),
    readonly pay = page.getByTestId('pay'),
  ) {}

  line(product: string) {
    return this.page.getByRole('listitem').filter({ hasText: product });
  }
}
