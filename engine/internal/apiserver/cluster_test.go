package apiserver_test

import (
	"testing"

	"github.com/ckalab/ckalab/engine"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newCluster(t *testing.T) *engine.Cluster {
	t.Helper()
	cluster, err := engine.New(engine.Options{})
	check(t, err)
	return cluster
}
