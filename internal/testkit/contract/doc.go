// Package contract has only tests: they ask dgx-lint and Playwright the same
// questions, about fixtures and about random pages, and compare the answers.
package contract
