// Package stress has only tests: random calls against a model of the runtime,
// contexts in parallel, and resident memory. It imports few packages, so that it
// is cheap to build with -race. With -soak the tests run at full length.
package stress
