// Package project holds what a project stores for dgx-lint: its configuration and baselines.
package project
