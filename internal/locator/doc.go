// Package locator runs, judges and explains one locator on one page.
package locator
