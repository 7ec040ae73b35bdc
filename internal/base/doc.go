// Package base holds the helpers that know no page and no locator.
package base
