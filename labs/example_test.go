package labs_test

import (
	"fmt"
	"log"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/labs"
)

func Example() {
	pack, err := labs.Builtin()
	if err != nil {
		log.Fatal(err)
	}
	lab, err := pack.Lab("taints", 1)
	if err != nil {
		log.Fatal(err)
	}
	cluster, err := lab.NewCluster(1)
	if err != nil {
		log.Fatal(err)
	}
	start := cluster.Fork()
	report := lab.Grade(0, grader.Input{Cluster: cluster, LabStart: start, StepStart: start})
	fmt.Println(report.Passed(), report.Results[0].Message.In("en"))
	// Output: false There is no answer yet.
}
