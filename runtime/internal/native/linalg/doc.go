// Package linalg is the native side of package linalgimpl.
package linalg
