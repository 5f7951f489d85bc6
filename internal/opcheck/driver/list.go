package main

// functions is empty here: opcheck replaces this file as it compiles the driver.
var functions []function
