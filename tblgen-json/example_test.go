package tblgenjson_test

import (
	"fmt"
	"log"

	tblgenjson "github.com/mlirgo/mlirgo/tblgen-json"
)

func Example() {
	dump, err := tblgenjson.ReadFile("testdata/kinds.json")
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range dump.DerivedFrom("Base") {
		boxed, _ := r.Field("boxed").AsRecord()
		value, _ := boxed.Field("value").AsInt()
		fmt.Println(r.Name(), r.Locs(), value, r.Field("nested"))
	}
	// Output: Kinds [kinds.td:9] 7 [[1, 2], [], [3]]
}
