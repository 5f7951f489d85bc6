module github.com/mlirgo/mlirgo

go 1.26.0
