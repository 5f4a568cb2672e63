resource "kubernetes_manifest" "test" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata   = { name = "other", namespace = "default" }
    data       = { a = "1" }
  }
  lifecycle {
    prevent_destroy = true
  }
}
