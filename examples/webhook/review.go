package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admission/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// reviewer decides about one pod.
type reviewer func(pod *corev1.Pod, request *admissionv1.AdmissionRequest) admissionv1.AdmissionResponse

// ServeHTTP does what every webhook must: it answers with the request's apiVersion, kind and uid.
func (decide reviewer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var review admissionv1.AdmissionReview
	var pod corev1.Pod
	if json.NewDecoder(r.Body).Decode(&review) != nil || review.Request == nil || json.Unmarshal(review.Request.Object.Raw, &pod) != nil {
		http.Error(w, "expected an AdmissionReview of a pod", http.StatusBadRequest)
		return
	}
	response := decide(&pod, review.Request)
	response.UID = review.Request.UID
	log.Printf("%s: pod %q allowed: %t", r.URL.Path, cmp.Or(pod.Name, pod.GenerateName), response.Allowed)
	w.Header().Set("Content-Type", "application/json")
	if err := json.NewEncoder(w).Encode(admissionv1.AdmissionReview{TypeMeta: review.TypeMeta, Response: &response}); err != nil {
		log.Print(err)
	}
}

// recordCreator annotates a pod with who asked for it.
func recordCreator(pod *corev1.Pod, request *admissionv1.AdmissionRequest) admissionv1.AdmissionResponse {
	// A JSON patch cannot add to a map that is not there, so this one writes the whole map.
	annotations := map[string]string{}
	maps.Copy(annotations, pod.Annotations)
	annotations["webhook.example/created-by"] = request.UserInfo.Username
	value, _ := json.Marshal(annotations) // strings always encode
	return admissionv1.AdmissionResponse{
		Allowed:   true,
		PatchType: new(admissionv1.PatchTypeJSONPatch),
		Patch:     fmt.Appendf(nil, `[{"op": "add", "path": "/metadata/annotations", "value": %s}]`, value),
	}
}

// refuseLatest wants every image pinned. One with no tag means latest.
func refuseLatest(pod *corev1.Pod, _ *admissionv1.AdmissionRequest) admissionv1.AdmissionResponse {
	for _, c := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		if _, tag, _ := strings.Cut(path.Base(c.Image), ":"); tag == "" || tag == "latest" {
			return admissionv1.AdmissionResponse{Result: &metav1.Status{
				Code: http.StatusForbidden, Message: fmt.Sprintf("container %s: give %s a tag other than latest", c.Name, c.Image),
			}}
		}
	}
	return admissionv1.AdmissionResponse{Allowed: true}
}
