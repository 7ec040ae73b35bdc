// A shop whose page exists only once its scripts have run.
import { css } from '@emotion/css';
import { LitElement, css as litCSS, html } from 'lit';
import { useEffect, useState } from 'react';
import { createPortal } from 'react-dom';
import { createRoot } from 'react-dom/client';

// Lit adopts this sheet, and Emotion inserts its rules: neither is in the markup.
customElements.define('shop-rating', class extends LitElement {
  static styles = litCSS`.spare { display: none } .star::before { content: 'Rate ' }`;
  render() {
    return html`<button class="star">${'five'}</button><button class="spare">Rate five</button>`;
  }
});
const mobileOnly = css({ display: 'none', '@media (max-width: 600px)': { display: 'block' } });

function App() {
  const [cart, setCart] = useState(null);
  const [offer, setOffer] = useState(false);
  useEffect(() => {
    fetch('/api/cart').then(response => response.json()).then(setCart);
  }, []);
  useEffect(() => {
    // The server holds this answer back, and a stream does not count as loading.
    const offers = new EventSource('/api/offers');
    offers.onmessage = () => setOffer(true);
    return () => offers.close();
  }, []);
  if (!cart) return <p>Loading</p>;
  return (
    <main>
      <h1>Cart of {cart.owner}</h1>
      <nav className={mobileOnly}><a href="/cart">Menu</a></nav>
      <p id="summary"><div>{cart.items.length} items</div></p>
      <table>{cart.items.map(item => <tr key={item}><td>{item}</td><td><button>Remove</button></td></tr>)}</table>
      <label><input type="checkbox" ref={box => { if (box) box.checked = true; }} /> Gift wrap</label>
      <input type="hidden" name="csrf" value={cart.csrf} />
      <shop-rating />
      <iframe title="Payment" src={`http://localhost:${location.port}/pay`} />
      {offer && createPortal(<div role="dialog" aria-label="Offer"><button>Accept offer</button></div>, document.body)}
    </main>
  );
}

createRoot(document.getElementById('root')).render(<App />);
