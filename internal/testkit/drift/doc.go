// Package drift is the benchmark of suggest and heal that CI runs. It generates an
// application, changes its data or redesigns it, and knows which element became which.
package drift
