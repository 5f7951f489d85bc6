// Package platform does not compile where the runtime cannot work. Everything that needs
// cgo imports it, so the user sees its one error and not a hundred undefined names.
package platform
