// The version and workspaces.
#include "capi/barrier.h"
#include "capi/handles.h"

#define HMM_TEXT_OF(token) #token
#define HMM_VERSION_TEXT(major, minor, patch) \
  HMM_TEXT_OF(major) "." HMM_TEXT_OF(minor) "." HMM_TEXT_OF(patch)

const char* hmm_version() {
  return HMM_VERSION_TEXT(HMM_VERSION_MAJOR, HMM_VERSION_MINOR, HMM_VERSION_PATCH);
}

hmm_status hmm_workspace_create(hmm_workspace** workspace, hmm_error* error) {
  return hmm::capi::guard_new(workspace, error, [] { return hmm_workspace(); });
}

void hmm_workspace_free(hmm_workspace* workspace) { delete workspace; }
