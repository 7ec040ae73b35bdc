// Package web is the browser without a browser: trees, selectors, styles, roles and text.
package web
