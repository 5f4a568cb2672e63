resource "kubernetes_manifest" "test" {
  manifest = {
    apiVersion = "policy/v1beta1"
    kind       = "PodSecurityPolicy"
    metadata   = { name = "demo" }
    spec       = { seLinux = { rule = "RunAsAny" }, runAsUser = { rule = "RunAsAny" }, fsGroup = { rule = "RunAsAny" }, supplementalGroups = { rule = "RunAsAny" }, privileged = false }
  }
}
