package apiserver_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ckalab/ckalab/engine"
)

// watch opens a watch, and gives a function that expects its next events, each as "TYPE name".
func watch(t *testing.T, cluster *engine.Cluster, query string) (expect func(...string)) {
	t.Helper()
	server := httptest.NewServer(cluster)
	t.Cleanup(server.Close)
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL+"/api/v1/namespaces/default/secrets?watch=1&"+query, nil)
	check(t, err)
	response, err := (&http.Client{Timeout: time.Minute}).Do(request) //nolint:bodyclose // the test's end cancels it
	check(t, err)
	stream := json.NewDecoder(response.Body)
	return func(events ...string) {
		t.Helper()
		for _, want := range events {
			var event struct {
				Type   string
				Object struct {
					Metadata metav1.ObjectMeta
					Reason   string
				}
			}
			check(t, stream.Decode(&event))
			if got := strings.TrimSpace(fmt.Sprint(event.Type, " ", event.Object.Metadata.Name, event.Object.Reason)); got != want {
				t.Fatalf("got %q, want %q", got, want)
			}
		}
	}
}

func label(t *testing.T, cluster *engine.Cluster, name, value string) {
	t.Helper()
	check(t, cluster.Apply(fmt.Appendf(nil, `{"apiVersion":"v1","kind":"Secret","metadata":{"name":%q,"labels":{"l":%q}}}`, name, value)))
}

func TestAWatchSeesObjectsEnterAndLeaveItsSelector(t *testing.T) {
	cluster := newCluster(t)
	label(t, cluster, "a", "in")
	label(t, cluster, "b", "out")
	expect := watch(t, cluster, "labelSelector=l!%3Dout")
	expect("ADDED a")
	label(t, cluster, "b", "in")
	label(t, cluster, "b", "still-in")
	label(t, cluster, "a", "out")
	expect("ADDED b", "MODIFIED b", "DELETED a")
}

func TestAWatchResumesAfterAVersion(t *testing.T) {
	cluster := newCluster(t)
	watch(t, cluster, "")
	label(t, cluster, "a", "1")
	label(t, cluster, "b", "1")
	a, _ := engine.Get[*corev1.Secret](cluster, "default", "a")
	watch(t, cluster, "resourceVersion="+a.ResourceVersion)("ADDED b")
	watch(t, cluster, "resourceVersion=1")("ERROR Expired")
}

func TestAStreamingListEndsWithABookmark(t *testing.T) {
	cluster := newCluster(t)
	label(t, cluster, "a", "1")
	watch(t, cluster, "sendInitialEvents=true&resourceVersionMatch=NotOlderThan&allowWatchBookmarks=true")("ADDED a", "BOOKMARK")
}

func TestUndoMakesAWatcherListAgain(t *testing.T) {
	cluster := newCluster(t)
	before, expect := cluster.Fork(), watch(t, cluster, "")
	label(t, cluster, "a", "1")
	expect("ADDED a")
	cluster.Revert(before)
	expect("ERROR Expired")
}
