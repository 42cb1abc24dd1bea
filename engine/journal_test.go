package engine_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/engine"
)

// busyHour is a series of deeds after each of which some controller has a timer or a memory.
var busyHour = []func(s scaling){
	func(s scaling) { s.deploy(2, "500m", "") },
	func(s scaling) { s.autoscale(autoscalingv2.HorizontalPodAutoscalerSpec{}) },
	func(s scaling) { s.load(1500) },
	func(s scaling) { runContainer(s.t, s.Cluster, "crash", "busybox") },
	func(s scaling) {
		s.apply(`{apiVersion: batch/v1, kind: CronJob, metadata: {name: tick}, spec: {schedule: "*/7 * * * *",
			jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: busybox}]}}}}}}`)
	},
	func(s scaling) {
		s.apply(`{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db}, spec: {replicas: 2, minReadySeconds: 90,
			selector: {matchLabels: {app: db}}, template: {metadata: {labels: {app: db}}, spec: {containers: [{name: db, image: redis}]}}}}`)
	},
	func(s scaling) { s.ChangeFiles(nil, []engine.File{{Node: "controlplane", Path: schedulerManifest}}) },
	func(s scaling) { s.load(0) },
	func(s scaling) { s.must(s.Advance(30 * time.Minute)) },
}

func busyCluster(t *testing.T) scaling {
	t.Helper()
	return newScaling(t, nil, engine.NodeGroup{Node: withCores("workers", "2"), Min: 1, Max: 3})
}

func (s scaling) do(deed func(scaling)) {
	s.t.Helper()
	deed(s)
	s.must(s.Advance(50 * time.Second))
}

func (s scaling) snapshot() []byte {
	s.t.Helper()
	data, err := s.Snapshot()
	s.must(err)
	return data
}

func (s scaling) expectState(what string, want []byte) {
	s.t.Helper()
	if got := s.snapshot(); !bytes.Equal(got, want) {
		s.expect(what, strings.Split(string(got), "},"), strings.Split(string(want), "},"))
	}
}

func TestAClusterRestoredAfterEveryDeedEndsAsOneThatRanThrough(t *testing.T) {
	through, restored := busyCluster(t), busyCluster(t)
	for _, deed := range busyHour {
		through.do(deed)
		restored.do(deed)
		c, err := engine.Restore(restored.snapshot())
		restored.must(err)
		restored.Cluster = c
	}
	restored.expectState("the restored cluster", through.snapshot())
}

func TestAReplayedJournalGivesTheSameCluster(t *testing.T) {
	played, replayed := busyCluster(t), busyCluster(t)
	_, err := played.Journal()
	played.must(err)
	for _, deed := range busyHour {
		played.do(deed)
	}
	journal, err := played.Journal()
	played.must(err)
	replayed.must(replayed.Replay(journal))
	replayed.expectState("the replayed cluster", played.snapshot())
}

func TestWhatIsDoneToAForkLeavesItsParentAloneAndCanBeReverted(t *testing.T) {
	parent := busyCluster(t)
	for _, deed := range busyHour[:3] {
		parent.do(deed)
	}
	before, fork := parent.snapshot(), scaling{parent.Fork(), t}
	for _, deed := range busyHour[3:] {
		fork.do(deed)
	}
	parent.expectState("the parent", before)
	fork.Revert(parent.Cluster)
	fork.expectState("the reverted fork", before)
}

func TestDamagedSnapshotsAndJournalsAreRefused(t *testing.T) {
	s := busyCluster(t)
	for _, data := range []string{"", "[", `{"objects":[{"apiVersion":"v1","kind":"Absent"}]}`, `{"objects":[null]}`, string(s.snapshot()[:1000])} {
		if _, err := engine.Restore([]byte(data)); err == nil {
			t.Errorf("the snapshot %.60q was restored", data)
		}
	}
	for _, data := range []string{"", "{}", `[{"at":"9999-01-01T00:00:00Z"}]`, `[{"write":{}}]`, `[{"write":7}]`} {
		if err := s.Replay([]byte(data)); err == nil {
			t.Errorf("the journal %q was replayed", data)
		}
	}
}

func TestAHugeWorkloadIsRefusedByName(t *testing.T) {
	s := busyCluster(t)
	s.deploy(1, "1m", "")
	d, _ := engine.Get[*appsv1.Deployment](s.Cluster, "default", "web")
	d = d.DeepCopy()
	*d.Spec.Replicas = 2_000_000_000
	if _, err := s.Update(d); err == nil || !strings.Contains(err.Error(), "ckalab's limit of 10000 pods") {
		t.Errorf("the update gave %v", err)
	}
	s.apply(`{apiVersion: batch/v1, kind: Job, metadata: {name: many}, spec: {parallelism: 2000000000,
		template: {spec: {restartPolicy: Never, containers: [{name: a, image: busybox}]}}}}`)
	s.expect("pods", len(engine.List[*corev1.Pod](s.Cluster, "default")), 1)
}
