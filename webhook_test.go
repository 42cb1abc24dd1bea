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

func TestALocalWebhookIsCalledOnlyWithTheFlag(t *testing.T) {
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
	script := "kubectl create -f - <<END\n" + configuration + "\nEND\nkubectl run web --image=nginx\n"
	for _, command := range []string{"sh --empty", "playground"} {
		for wantCalls, want := range []string{"only with --allow-local-webhooks", "denied the request: not today"} {
			t.Setenv("CKALAB_HOME", t.TempDir())
			cmd := exec.CommandContext(t.Context(), "ckalab", strings.Fields(fmt.Sprint(command, " --allow-local-webhooks=", wantCalls > 0))...)
			cmd.Stdin = strings.NewReader(script)
			output, err := cmd.CombinedOutput()
			if got := int(calls.Swap(0)); got != wantCalls || !strings.Contains(string(output), want) {
				t.Errorf("%s: after %d calls got %v: %s\nwant %q", command, got, err, output, want)
			}
		}
	}
}
