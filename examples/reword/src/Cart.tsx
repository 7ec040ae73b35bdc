import { useTranslation } from 'react-i18next';

export function Cart() {
  const { t } = useTranslation();
  return (
    <form>
      <input name="coupon" aria-label={t('cart.code')} />
      <button>{t('cart.apply')}</button>
    </form>
  );
}
