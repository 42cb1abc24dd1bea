package main

import (
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
)

func TestShCallsALocalWebhookOnlyWithTheFlag(t *testing.T) {
	t.Setenv("CKALAB_HOME", t.TempDir())
	var calls atomic.Int32
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		calls.Add(1)
		_, _ = io.WriteString(w, `{"response": {"allowed": false, "status": {"message": "not today"}}}`)
	}))
	defer server.Close()
	ca := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	configuration := fmt.Sprintf(`apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: mine}
webhooks:
  - name: mine.lab.example
    admissionReviewVersions: [v1beta1]
    sideEffects: None
    rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
    clientConfig: {url: %q, caBundle: %s}`, server.URL, base64.StdEncoding.EncodeToString(ca))
	for wantCalls, want := range []string{"only with --allow-local-webhooks", "denied the request: not today"} {
		cmd := exec.CommandContext(t.Context(), "ckalab", "sh", "--empty", fmt.Sprint("--allow-local-webhooks=", wantCalls > 0),
			"-c", "kubectl create -f - && kubectl run web --image=nginx")
		cmd.Stdin = strings.NewReader(configuration)
		if output, err := cmd.CombinedOutput(); err == nil || !strings.Contains(string(output), want) || int(calls.Load()) != wantCalls {
			t.Errorf("after %d calls got %v: %s\nwant %q", calls.Load(), err, output, want)
		}
	}
}
