removed {
  from = kubernetes_manifest.old
  lifecycle {
    destroy = false
  }
}
resource "kubernetes_manifest" "test" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata   = { name = "demo", namespace = "default" }
    data       = { a = "1" }
  }

}
