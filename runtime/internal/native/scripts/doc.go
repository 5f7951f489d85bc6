// Package scripts is the native side of package script: the transform interpreter, and the loader of IRDL.
package scripts
