//go:build hosted

package main

// Only the rows about a dialect that is written in Go pay for one.
import _ "github.com/mlirgo/mlirgo/testdata/twins/kit"
