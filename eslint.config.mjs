import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['.tools/', 'dist/'] },
  js.configs.recommended,
  // The oracle hands functions to the page, so one file may use both sets of globals.
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' } },
];
