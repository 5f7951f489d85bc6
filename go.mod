module github.com/mlirgo/mlirgo

go 1.26.0

require (
	github.com/dave/jennifer v1.7.1 // indirect
	golang.org/x/mod v0.44.0 // indirect
)
